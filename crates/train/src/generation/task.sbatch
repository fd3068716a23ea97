#!/bin/sh
# One task of a generation. The partition, account, time, array and dependency are sbatch's arguments.
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --kill-on-invalid-dep=yes
exec "$@" "$SLURM_ARRAY_TASK_ID"
