# shellcheck shell=bash
# What the test scripts share. They set $root, the repository, and get $tmp, a
# folder that also holds the cache and is removed at the end.

tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
export JUDGE_CACHE=$tmp/cache
# Failures that a test asks for are not the repository's to annotate.
unset GITHUB_ACTIONS

step() { echo "-- $*"; }

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

# exits CODE COMMAND... checks the exit code, and keeps the output for said.
exits() {
	local status=0
	"${@:2}" >"$tmp/out" 2>&1 || status=$?
	((status == $1)) || fail "${*:2}: exit $status, want $1"$'\n'"$(tail -n 60 "$tmp/out")"
}

said() { grep -qF -- "$1" "$tmp/out" || fail "no '$1' in: $(<"$tmp/out")"; }

# need_loopback keeps a test's jobs off a cluster that people use.
need_loopback() {
	grep -qsx ClusterName=loopback "${SLURM_CONF-}" || fail "run this as: scripts/slurm-loopback $0"
}

# build_judge puts the repository's judge first on PATH.
build_judge() {
	go build -C "${root:?}" -o "$tmp/bin/judge" ./judge
	PATH=$tmp/bin:$PATH
}

# multiplier EXPRESSION writes a C program that reads n and prints the expression.
multiplier() {
	printf '#include <stdio.h>\nint main(void) { int n; return scanf("%%d", &n) != 1 || printf("%%d\\n", %s) < 0; }\n' "$1"
}

verdicts() {
	jq -c '.problems[] | .id as $id | .solutions[] | [$id, .student, .name, .verdict, .as_expected, .score, [.cases[] | [.name, .verdict]]]' "$1"
}

# same_verdicts A.json B.json compares scores, verdicts and their order.
same_verdicts() {
	verdicts "$1" >"$tmp/want"
	verdicts "$2" >"$tmp/got"
	[[ -s $tmp/want ]] || fail "$1 has no solutions"
	diff "$tmp/want" "$tmp/got" >&2 || fail "$1 and $2 differ"
}
