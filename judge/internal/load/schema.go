package load

// A schema is a JSON Schema, as far as the YAML files need one. Each key carries
// its own, so the files under docs/schemas are made from what the loader reads.
type schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Description string            `json:"description,omitempty"`
	Type        []string          `json:"type,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
	// Others is false, or the schema of the values under any other key.
	Others any      `json:"additionalProperties,omitempty"`
	AnyOf  []schema `json:"anyOf,omitempty"`
}

func typed(types ...string) schema   { return schema{Type: types} }
func either(shapes ...schema) schema { return schema{AnyOf: shapes} }
func listOf(item schema) schema      { return schema{Type: []string{"array"}, Items: &item} }
func mapOf(value schema) schema      { return schema{Type: []string{"object", "null"}, Others: value} }
func oneOrMany(item schema) schema   { return either(item, listOf(item)) }
func textShape() schema              { return typed("string", "number", "boolean", "null") }
func quantityShape() schema          { return schema{Type: []string{"string"}, Pattern: `^[0-9.]+ *[^0-9. ]+$`} }

func object[T any](keys []key[T], required ...string) schema {
	s := schema{Type: []string{"object", "null"}, Properties: map[string]schema{}, Required: required, Others: false}
	for _, k := range keys {
		k.shape.Description = k.help
		s.Properties[k.name] = k.shape
	}
	return s
}

// with adds the settings of up to the given reach to an object.
func (s schema) with(r reach) schema {
	for _, setting := range reaching(r) {
		setting.shape.Description = setting.Help
		s.Properties[setting.Key] = setting.shape
	}
	return s
}
