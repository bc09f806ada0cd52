// Package schema generates the published JSON Schema of the record from its Go
// types, and lets tests check output against it.
package schema

import (
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Validate checks a JSON document against the schema in a file.
func Validate(schemaPath, document string) error {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		return err
	}
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
	if err != nil {
		return err
	}
	return schema.Validate(instance)
}
