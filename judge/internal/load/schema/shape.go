// Package schema describes the keys of our YAML files. Each key carries both its
// reader and its JSON Schema, so the files under docs/schemas say what is read.
package schema

// A Shape is a JSON Schema, as far as the YAML files need one.
type Shape struct {
	Dialect     string           `json:"$schema,omitempty"`
	Description string           `json:"description,omitempty"`
	Type        []string         `json:"type,omitempty"`
	Enum        []string         `json:"enum,omitempty"`
	Pattern     string           `json:"pattern,omitempty"`
	Items       *Shape           `json:"items,omitempty"`
	Properties  map[string]Shape `json:"properties,omitempty"`
	Required    []string         `json:"required,omitempty"`
	// Others is false, or the Shape of the values under any other key.
	Others any     `json:"additionalProperties,omitempty"`
	AnyOf  []Shape `json:"anyOf,omitempty"`
}

// Typed is a value of any of these JSON types.
func Typed(types ...string) Shape { return Shape{Type: types} }

// Either is a value of any of these shapes.
func Either(shapes ...Shape) Shape { return Shape{AnyOf: shapes} }

// ListOf is a list.
func ListOf(item Shape) Shape { return Shape{Type: []string{"array"}, Items: &item} }

// MapOf is a mapping whose keys the user chooses.
func MapOf(value Shape) Shape { return Shape{Type: []string{"object", "null"}, Others: value} }

// OneOrMany is a list, or its only item.
func OneOrMany(item Shape) Shape { return Either(item, ListOf(item)) }

// Text is any single value, since each is read as typed.
func Text() Shape { return Typed("string", "number", "boolean", "null") }

// Quantity is a number with a unit.
func Quantity() Shape { return Shape{Type: []string{"string"}, Pattern: `^[0-9.]+ *[^0-9. ]+$`} }

// Object is a mapping with these keys and no others.
func Object[T any](keys []Key[T], required ...string) Shape {
	s := Shape{Type: []string{"object", "null"}, Properties: map[string]Shape{}, Required: required, Others: false}
	for _, k := range keys {
		k.shape.Description = k.help
		s.Properties[k.name] = k.shape
	}
	return s
}
