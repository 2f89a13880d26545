#!/usr/bin/env bash
# See validators_test.py.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# Each key that the examples leave out.
echo 'int main(void) { return __builtin_puts("1") < 0; }' >one.c
cat >keys.json <<'END'
{"name": "a \"b\" & c", "header": "{rows} \"{k}\" {rows}", "numbers": {"k": [-5, 5]}, "rows": [3, 9],
 "grids": [1, 3], "opening": "{grids}", "open": ["é", "1..3"], "solid": ["\\"], "border": "\\",
 "marks": [{"text": "a..c", "count": [0, 2]}], "connected": true, "reference": "one.c"}
END
python3 "$root/tests/cases/validators_test.py" "$build/floodbench" ward walls swans label keys.json \
    "$root"/docs/examples/problems/{tomatoes,break-a-wall,islands}.json
