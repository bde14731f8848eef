package icpc

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// findValidators returns the paths of the output validators that are in use.
func findValidators(r *tree.Reader, m metadata) []string {
	paths := listValidators(r, m.dir)
	var unused []string
	var why, fix string
	switch {
	case len(paths) == 0 && m.custom:
		r.Fail(m.dir, "the package needs an output validator, but has none",
			"Put it in output_validator/ or output_validators/")
	case m.legacy && !m.custom:
		paths, unused = nil, paths
		why, fix = "problem.yaml does not ask for it", "add validation: custom to use it"
	case m.interactive:
		paths, unused = paths[:1], paths[1:]
		why = "only one validator can talk to a solution"
	}
	for _, path := range unused {
		r.PassOver(path, "is not used, since "+why, fix)
	}
	return paths
}

func listValidators(r *tree.Reader, dir string) (paths []string) {
	one := filepath.Join(dir, "output_validator")
	if entries, _ := list(r, one); len(entries) == 1 && entries[0].IsDir {
		return []string{filepath.Join(one, entries[0].Name)}
	} else if len(entries) > 0 {
		return []string{one}
	}
	many := filepath.Join(dir, "output_validators")
	entries, _ := list(r, many)
	for _, e := range entries {
		if e.IsDir || r.Language(e.Name) != nil || tree.Foreign(e.Name) {
			paths = append(paths, filepath.Join(many, e.Name))
		}
	}
	return paths
}

func readValidators(r *tree.Reader, m metadata, a assembler) (checkers []problem.Checker, interactor *problem.Checker) {
	for _, path := range m.validators {
		c := problem.Checker{Program: a.validator(r, path), Protocol: problem.ICPC, Limits: m.validatorLimits}
		if m.interactive {
			return nil, &c
		}
		checkers = append(checkers, c)
	}
	return checkers, nil
}

// validatorArgs reads a group's or a case's arguments. The legacy format may
// name the validator that they are for.
func validatorArgs(r *tree.Reader, v doc.Value, validators []string) []string {
	if !v.IsMap() {
		return words(v)
	}
	name := v.Map()["name"].Scalar()
	isOther := func(path string) bool { return filepath.Base(path) != name && tree.Stem(filepath.Base(path)) != name }
	if name != "" && slices.ContainsFunc(validators, isOther) {
		r.Refuse(v.Place(), "groups whose "+v.Key()+" choose among validators")
	}
	return words(v.Map()["flags"])
}

// defaultComparison returns the default validator's rule under the arguments,
// which were read from v.
func defaultComparison(v doc.Value, args []string) problem.Comparison {
	c := problem.Comparison{Mode: problem.Tokens, IgnoreCase: true}
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; arg {
		case "case_sensitive":
			c.IgnoreCase = false
		case "space_change_sensitive":
			c.Mode = problem.Spaces
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			x, err := strconv.ParseFloat(append(slices.Clip(args), "")[i], 64)
			if err != nil || !(x >= 0) {
				v.Fail(arg+" is not followed by a number", "Write it as in: "+arg+" 1e-6")
			}
			// A tolerance of zero still makes 1.0 equal 1.
			x, c.LooseIntegers = max(x, math.SmallestNonzeroFloat64), true
			if arg != "float_relative_tolerance" {
				c.Absolute = x
			}
			if arg != "float_absolute_tolerance" {
				c.Relative = x
			}
		default:
			v.Fail("the default validator has no flag "+diag.Quote(arg),
				"Remove it, or give the package an output validator of its own")
		}
	}
	return c
}
