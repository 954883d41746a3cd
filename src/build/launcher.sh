#!/bin/sh
# The jar follows this header. GDR_JAVA_OPTS adds JVM options.
if [ -t 2 ]; then terminal=true; else terminal=false; fi
# In a plain ASCII locale, as on many clusters, Java cannot open a path with an accent.
case $(locale charmap 2>/dev/null) in ANSI_X3.4* | US-ASCII) export LC_ALL=C.UTF-8 ;; esac
# With --spark MASTER, Spark's own launcher starts the jar. If there is none, the jar says so.
master= previous=
for word; do
  case $previous=$word in
    --spark=* | *=--spark=*) master=${word#--spark=} ;;
  esac
  previous=$word
done
case $master in
  spark://* | k8s://* | yarn | local | local\[*)
    if submit=$(command -v "${SPARK_HOME:+$SPARK_HOME/bin/}spark-submit"); then
      # Spark starts to log before the jar can hush it.
      case $GDR_JAVA_OPTS in *-Dgdr.spark.log=*) quiet= ;; *) quiet=-Dlog4j2.level=OFF ;; esac
      export SPARK_SUBMIT_OPTS="$SPARK_SUBMIT_OPTS $quiet -Dgdr.terminal=$terminal $GDR_JAVA_OPTS"
      exec "$submit" --master "$master" --deploy-mode client --name gdr --class org.guideddr.cli.Main "$0" "$@"
    fi
    ;;
esac
# Runs last seconds, so the JIT's own time counts: less inlining saves more than it costs.
exec java -XX:+IgnoreUnrecognizedVMOptions -XX:FreqInlineSize=100 -XX:InlineSmallCode=500 \
  -XX:+UseSerialGC -Xms64m -XX:-UsePerfData -Dgdr.terminal=$terminal $GDR_JAVA_OPTS -jar "$0" "$@"
