package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/engine/datafusion/udf"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// fixture is a crate with one scalar function, whose arguments are named a, b and c.
type fixture struct {
	// signature is a list of DataTypes, or else an expression that makes a Signature.
	signature string
	// body is that of invoke_with_args. members go in the same impl, and items after it.
	body, members, items string
}

const crateText = `
pub fn all_default_scalar_functions() -> Vec<Arc<ScalarUDF>> { vec![Arc::new(ScalarUDF::new_from_impl(Probe::new()))] }
pub struct Probe { signature: Signature }
impl Probe { fn new() -> Self { Self { signature: %s } } }
impl ScalarUDFImpl for Probe {
    fn name(&self) -> &str { "probe" }
    fn signature(&self) -> &Signature { &self.signature }
    fn return_type(&self, types: &[DataType]) -> Result<DataType> { Ok(types[0].clone()) }
    fn invoke_with_args(&self, args: ScalarFunctionArgs) -> Result<ColumnarValue> {
        let (a, b, c) = (&args.args[0], &args.args[1], &args.args[2]);
        %s
    }
    %s
}
%s`

func (f fixture) read(t testing.TB) model.Implementation {
	t.Helper()
	crate := f.crate(t)
	if len(crate.Functions) != 1 || len(crate.Unread) > 0 {
		t.Fatalf("the fixture was not read: %+v", crate.Unread)
	}
	return crate.Functions[0]
}

func (f fixture) crate(t testing.TB) *udf.Crate {
	t.Helper()
	if !strings.HasPrefix(f.signature, "Signature") {
		f.signature = "Signature::exact(vec![" + f.signature + "], Volatility::Immutable)"
	}
	tree := source.Memory{"spark/src/lib.rs": fmt.Sprintf(crateText, f.signature, f.body, f.members, f.items)}
	crate, err := udf.ReadCrate(tree, &syntax.Shared{}, "spark", slices.Clone)
	if err != nil {
		t.Skip(err)
	}
	return crate
}

// onArrays is a body that has its arguments as the arrays x and y.
func onArrays(code string) string {
	return `let arrays = ColumnarValue::values_to_arrays(&args.args)?; let (x, y) = (&arrays[0], &arrays[1]); ` + code
}

// onRows is a body that evaluates an expression for each row's x and y.
func onRows(expression string) string {
	return onArrays(`let out = x.iter().zip(y.iter()).map(|row| match row {
		(Some(x), Some(y)) => Some({` + expression + `}), _ => None }); finish(out)`)
}

func hazardNames(implementation model.Implementation) (names []string) {
	for _, hazard := range implementation.Hazards {
		names = append(names, hazard.Rule+": "+hazard.Subject)
	}
	return names
}
