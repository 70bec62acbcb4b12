#!/bin/sh
# Joins the shards. Start it in the job's folder.
report() {
  name=$1
  shift
  ./houserules merge "$@" shards >"$name.part"
  status=$?
  # A study with failed games exits with 1, but still has a report.
  if [ -s "$name.part" ]; then mv "$name.part" "$name"; else rm "$name.part" && exit 1; fi
  return $status
}
report result.json --json --html result.html
report result.txt
