#!/usr/bin/env bash
# Checks PROGRAM against the folder of samples, or reports itself as skipped without one.
#
#   samples.sh PROGRAM FOLDER cases GROUP
#   samples.sh PROGRAM FOLDER score circles|segments LEAST_OVERALL_F1 LEAST_POOLED_F1
set -euo pipefail
program=$1 folder=$2
if [[ ! -d $folder/cases ]]; then
    echo "Skipped: HOUGHSCOPE_SAMPLES names no folder of samples."
    exit 77
fi
if [[ $3 == cases ]]; then
    exec python3 "$folder/tools/check-cases" "$program" --group "$4"
fi
"$program" detect "$folder/labelled/$4" --find "$4" | python3 "$folder/tools/score" "$4" "$folder/labelled/$4" |
    awk -v overall="$5" -v pooled="$6" '{ print; f1[$1] = $NF } END { exit f1["overall"] < overall || f1["pooled"] < pooled }'
