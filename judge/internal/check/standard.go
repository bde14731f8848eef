package check

import (
	"cmp"
	"fmt"
	"strings"

	"batchjudge/judge/internal/problem"
)

// Standard returns the comparison that accepts just what the named standard
// checker of testlib accepts, given an answer of the form that the checker is
// meant for. What testlib rejects as PE is WA. Two quirks are not copied: lcmp
// and fcmp drop a CR that no LF follows, and casencmp and casewcmp overlook a
// last extra "Case".
func Standard(name string) (problem.Comparison, bool) {
	rule := problem.Comparison{Mode: problem.Tokens, Testlib: true}
	within := func(tolerance float64, relative bool) {
		rule.Absolute, rule.LooseIntegers = tolerance+1e-15, true // testlib adds this much
		if relative {
			rule.Relative = rule.Absolute
		}
	}
	switch strings.TrimSuffix(strings.TrimPrefix(name, "std::"), ".cpp") {
	case "wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp":
		// testlib allows an integer only one spelling, so all of these compare text.
	case "uncmp":
		rule.Mode = problem.Unordered
	case "yesno", "nyesno":
		rule.IgnoreCase = true
	case "lcmp":
		rule.Mode = problem.LineTokens
	case "fcmp":
		rule.Mode = problem.WholeLines
	case "rcmp4":
		within(1e-4, true)
	case "rcmp6", "dcmp":
		within(1e-6, true)
	case "rcmp9":
		within(1e-9, true)
	case "rcmp", "acmp":
		within(1.5e-6, false)
	case "rncmp":
		within(1.5e-5, false)
	default:
		return problem.Comparison{}, false
	}
	return rule, true
}

// Describe puts a rule in words: "tokens, tolerance 1e-06, ignoring case".
func Describe(rule problem.Comparison) string {
	words := string(cmp.Or(rule.Mode, problem.Lines))
	if rule.Mode == problem.Exact {
		return words
	}
	if rule.Absolute > 0 && rule.Absolute == rule.Relative {
		words += fmt.Sprintf(", tolerance %.5g", rule.Absolute)
	} else {
		if rule.Absolute > 0 {
			words += fmt.Sprintf(", absolute tolerance %.5g", rule.Absolute)
		}
		if rule.Relative > 0 {
			words += fmt.Sprintf(", relative tolerance %.5g", rule.Relative)
		}
	}
	if rule.IgnoreCase {
		words += ", ignoring case"
	}
	return words
}
