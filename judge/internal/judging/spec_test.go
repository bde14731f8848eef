package judging

import (
	"reflect"
	"testing"

	"batchjudge/judge/internal/casedata"
)

// fullSpec has a value behind every pointer, and an item in every list.
func fullSpec() *RunSpec {
	checker := func() Checker { return Checker{Program: &Program{}} }
	return &RunSpec{
		Solution:      &Program{},
		Args:          []string{""},
		Input:         casedata.Of(""),
		Answer:        casedata.Of(""),
		OptionalFiles: []string{""},
		Checkers:      []Checker{checker()},
		CheckerArgs:   []string{""},
		Interactor:    new(checker()),
	}
}

// eachField visits all that can be set below v. Of a type that has a Digest, that
// stands for the rest.
func eachField(t *testing.T, path string, v reflect.Value, visit func(path string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			t.Fatalf("fullSpec must set %s", path)
		}
		eachField(t, path, v.Elem(), visit)
	case reflect.Slice:
		if v.Len() == 0 {
			t.Fatalf("fullSpec must fill %s", path)
		}
		eachField(t, path+"[0]", v.Index(0), visit)
	case reflect.Struct:
		if digest := v.FieldByName("Digest"); digest.IsValid() {
			visit(path+".Digest", digest)
			return
		}
		for field, value := range v.Fields() {
			eachField(t, path+"."+field.Name, value, visit)
		}
	default:
		visit(path, v)
	}
}

func TestEveryFieldChangesTheKey(t *testing.T) {
	spec := fullSpec()
	seen := map[string]string{string(spec.Key()): "the spec as it was"}
	eachField(t, "RunSpec", reflect.ValueOf(spec), func(path string, v reflect.Value) {
		old := reflect.ValueOf(v.Interface())
		switch {
		case v.Kind() == reflect.String:
			v.SetString("other")
		case v.Kind() == reflect.Bool:
			v.SetBool(true)
		case v.CanFloat():
			v.SetFloat(1)
		default:
			v.SetInt(1)
		}
		key := string(spec.Key())
		if other, same := seen[key]; same {
			t.Errorf("a change of %s gives the key of %s", path, other)
		}
		seen[key] = path
		v.Set(old)
	})
}

func TestNoAnswerIsNotAnEmptyOne(t *testing.T) {
	without := fullSpec()
	without.Answer = nil
	if without.Key() == fullSpec().Key() {
		t.Error("the keys are the same")
	}
}
