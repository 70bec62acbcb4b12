#!/bin/sh
# Plays one shard from the copies in files/. Start it in the job's folder.
set -eu
job=$PWD shard=$SLURM_ARRAY_TASK_ID
export HOUSERULES_FILES="$job/files"
cd "$job/files"/tmp/dice
exec "$job/houserules" compare --shard "$shard/2" --shard-file "$job/shards/$shard.json" \
  --checkpoint "$job/checkpoint" --jobs "${SLURM_CPUS_ON_NODE:-0}" \
  dice.lua sides=12 --games 200
