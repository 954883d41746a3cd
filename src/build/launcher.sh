#!/bin/sh
# The jar follows this header. GDR_JAVA_OPTS adds JVM options.
if [ -t 2 ]; then terminal=true; else terminal=false; fi
exec java -XX:+UseSerialGC -Xms64m -XX:-UsePerfData -Dgdr.terminal=$terminal \
  $GDR_JAVA_OPTS -jar "$0" "$@"
