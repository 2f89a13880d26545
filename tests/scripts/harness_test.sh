#!/usr/bin/env bash
# The helpers of the shell tests fail when they should.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# expect_verdict STATUS: a test whose body is standard input exits with that status.
expect_verdict() {
    { echo "source '$root/tests/support/harness.sh'" && cat; } >body.sh
    expect_status "$1" bash body.sh
}

expect_verdict 1 <<'END'
expect_equal "$(sh -c 'kill -SEGV $$')" "$(sh -c 'kill -SEGV $$')"
END
expect_text err "ended with 139"

expect_verdict 1 <<'END'
expect_equal "$(sh -c 'echo 3; exit 2' | head -n 1)" 3
END
expect_verdict 1 <<'END'
expect_equal "$(false | grep -c x)" 0
END
expect_verdict 1 <<'END'
diff <(false) <(false)
END
expect_verdict 1 <<'END'
expect_equal "$(echo 1)" 2
END

expect_verdict 0 <<'END'
expect_equal "$(yes | head -n 1)" y
expect_equal "$(echo a | grep -c x)" 0
expect_equal "$(false || true)" ""
expect_status 1 false
END
expect_verdict 77 <<'END'
skip "as asked"
END
