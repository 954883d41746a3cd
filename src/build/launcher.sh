#!/bin/sh
# The jar follows this header. GDR_JAVA_OPTS adds JVM options.
if [ -t 2 ]; then terminal=true; else terminal=false; fi
# Runs last seconds, so the JIT's own time counts: less inlining saves more than it costs.
exec java -XX:+IgnoreUnrecognizedVMOptions -XX:FreqInlineSize=100 -XX:InlineSmallCode=500 \
  -XX:+UseSerialGC -Xms64m -XX:-UsePerfData -Dgdr.terminal=$terminal $GDR_JAVA_OPTS -jar "$0" "$@"
