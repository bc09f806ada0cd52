package schema

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"sparkaudit/internal/model"
)

const published = "docs/record.schema.json"

func oneOf[T ~string](values ...T) func() *jsonschema.Schema {
	return func() *jsonschema.Schema {
		schema := &jsonschema.Schema{Type: "string"}
		for _, value := range values {
			schema.Enum = append(schema.Enum, value)
		}
		return schema
	}
}

func orNull(schema *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{schema, {Type: "null"}}}
}

var mapped = map[reflect.Type]func() *jsonschema.Schema{
	reflect.TypeFor[model.Flag]():     func() *jsonschema.Schema { return orNull(&jsonschema.Schema{Type: "boolean"}) },
	reflect.TypeFor[model.Severity](): oneOf(model.Severities...),
	reflect.TypeFor[model.Status](): oneOf(
		model.Implemented, model.Fallthrough, model.Stub, model.Missing, model.StatusUnestablished),
	reflect.TypeFor[model.Nullability](): oneOf(
		model.NullableAlways, model.NullableNever, model.NullableFromInputs, model.NullableConditional, model.NullableUnestablished),
	reflect.TypeFor[model.CellState](): oneOf(model.CellYes, model.CellNo, model.CellNotApplicable, model.CellUnestablished),
	reflect.TypeFor[model.Verdict](): oneOf(
		model.VerdictIncomplete, model.VerdictDiverges, model.VerdictLikelyDefects, model.VerdictNotImplemented,
		model.VerdictUnproven, model.VerdictNoFindings, model.VerdictSparkOnly),
	reflect.TypeFor[model.ChangeKind](): oneOf(
		model.ChangeAdded, model.ChangeRemoved, model.ChangeTypes, model.ChangeNullability, model.ChangeANSI,
		model.ChangeCollation, model.ChangeError, model.ChangeBehaviour, model.ChangeRefactor),
}

// nullable are the keys that are present but may be null.
var nullable = []string{
	"Record.engine", "FunctionReport.engine", "SparkReport.result_type", "SparkReport.golden",
	"EngineReport.tests", "EngineReport.result_type", "PeerReport.tests", "PeerReport.result_type",
	"Signature.parameters", "Shape.columns",
}

func generate(t *testing.T) []byte {
	reflector := jsonschema.Reflector{
		Anonymous: true, AllowAdditionalProperties: true,
		Mapper: func(of reflect.Type) *jsonschema.Schema {
			if schema := mapped[of]; schema != nil {
				return schema()
			}
			return nil
		},
	}
	if err := reflector.AddGoComments("sparkaudit", "internal/model"); err != nil {
		t.Fatal(err)
	}
	schema := reflector.Reflect(model.Record{})
	for _, key := range nullable {
		definition, name, _ := strings.Cut(key, ".")
		properties := schema.Definitions[definition].Properties
		properties.Set(name, orNull(properties.Value(name)))
	}
	// The implementation's keys are there only if the engine has the function.
	for _, report := range []string{"EngineReport", "PeerReport"} {
		schema.Definitions[report].Required = []string{"status", "caveats", "tests"}
	}
	schema.Definitions["Finding"].Properties.Value("kind").Enum = oneOf(model.FindingKinds...)().Enum
	data, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return append(data, '\n')
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	t.Chdir("../..")
	want := generate(t)
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(published, want, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(published); err != nil || string(got) != string(want) {
		t.Errorf("%s is out of date; run make update (%v)", published, err)
	}
}

func TestTheSchemaRefusesWhatIsNotARecord(t *testing.T) {
	if Validate("../../"+published, `{"schema_version": 1}`) == nil {
		t.Error("a record without its keys passed")
	}
}
