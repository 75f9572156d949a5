#!/usr/bin/env bash
# Checks PROGRAM against the folder of samples, or reports itself as skipped without one.
#
#   samples.sh PROGRAM FOLDER cases GROUP
#   samples.sh PROGRAM FOLDER case NAME...
#   samples.sh PROGRAM FOLDER verdicts
#   samples.sh PROGRAM FOLDER vanishing LEAST_SHARE
#   samples.sh PROGRAM FOLDER score SET circles|ellipses|segments|objects LEAST_OVERALL_F1 LEAST_POOLED_F1
#   samples.sh PROGRAM FOLDER can|tracks|colonies
set -euo pipefail
program=$1 folder=$2
if [[ ! -d $folder/cases ]]; then
    echo "Skipped: HOUGHSCOPE_SAMPLES names no folder of samples."
    exit 77
fi
if [[ $3 == cases ]]; then
    exec python3 "$folder/tools/check-cases" "$program" --group "$4"
fi
if [[ $3 == tracks ]]; then
    exec python3 "$folder/tools/check-tracks" "$program" "$folder/cases/reports"
fi
if [[ $3 == case ]]; then
    for name in "${@:4}"; do
        python3 "$folder/tools/check-cases" "$program" --only "$name"
    done
    exit
fi
if [[ $3 == verdicts ]]; then
    exec python3 "$folder/tools/check-verdicts" "$program" "$folder/cases/defects"
fi
if [[ $3 == vanishing ]]; then
    "$program" detect "$folder/labelled/segments" --derive vanishing-points |
        python3 "$folder/tools/score-vanishing" "$folder/labelled/vanishing.json" |
        awk -v least="$4" '{ print; exit $NF < least }'
    exit
fi
if [[ $3 == colonies ]]; then
    "$program" detect "$folder/labelled/colonies" --find circles | python3 -c '
import json, re, sys
plates = [(int(re.findall(r"\d+", plate["source"])[-1]), len(plate["circles"])) for plate in map(json.loads, sys.stdin)]
print(plates)
assert plates and all(abs(found - true) <= 0.05 * true for true, found in plates), "counted within 5%"'
    exit
fi
if [[ $3 == can ]]; then
    "$program" detect "$folder/photos/rolling_can.mov" --find circles --nested outer --track | python3 -c '
import json, sys
frames = [[c for c in json.loads(line)["circles"] if c["r"] > 70] for line in sys.stdin]
assert len(frames) == 116 and all(len(circles) == 1 for circles in frames), "one can in every frame"
cans = [circles[0] for circles in frames]
assert len({can["id"] for can in cans}) == 1, "one identity"
assert all(b["r"] > 0.95 * a["r"] for a, b in zip(cans, cans[1:])), "no fall to an inner rim"
assert all(not b["raw"] or b["r"] == a["r"] or abs(b["r"] - b["raw"]["r"]) < 0.36 for a, b in zip(cans, cans[1:])), \
    "no radius between two rims"
assert sum(bool(can.get("raw")) for can in cans) >= 108, "few frames are bridged"'
    exit
fi
"$program" detect "$folder/labelled/$4" --find "${5/objects/circles,ellipses}" | python3 "$folder/tools/score" "$5" "$folder/labelled/$4" |
    awk -v overall="$6" -v pooled="$7" '{ print; f1[$1] = $NF } END { exit f1["overall"] < overall || f1["pooled"] < pooled }'
