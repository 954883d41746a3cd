#!/bin/sh
# The jar follows this header. GDR_JAVA_OPTS adds JVM options.
exec java -XX:+UseSerialGC -Xms64m -XX:MaxRAMPercentage=75 -XX:-UsePerfData \
  -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0 $GDR_JAVA_OPTS -jar "$0" "$@"
