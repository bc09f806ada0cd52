package rusttests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

const fixture = `
fn kernel(args: &[ColumnarValue], ansi_mode: bool) {}
#[cfg(test)]
mod tests {
    const ROWS: [Option<&str>; 2] = [Some("a\n"), None];
    fn doubles(rows: &[f64]) -> ArrayRef { Arc::new(Float64Array::from(rows.to_vec())) as ArrayRef }
    fn forever() { forever(); forever() }
    macro_rules! check {
        ($IN:expr, $OUT:expr) => {
            test_scalar_function!(Widget::new(), vec![ColumnarValue::Scalar(ScalarValue::LargeUtf8($IN))], $OUT, &str);
        };
    }
    #[test]
    #[should_panic]
    fn subject() { %s }
}`

func readFixture(t testing.TB, body string) []Test {
	file, err := syntax.Rust.Parse("widget.rs", fmt.Sprintf(fixture, body))
	if err != nil {
		t.Skip(err)
	}
	return Read(file)
}

func describe(cases []model.Case) string {
	var lines []string
	for _, c := range cases {
		line := "ansi=" + c.ANSI.String()
		for _, argument := range c.Arguments {
			var rows []string
			for _, row := range argument.Values {
				switch {
				case row.Null:
					rows = append(rows, "NULL")
				case row.Opaque:
					rows = append(rows, "?")
				default:
					rows = append(rows, row.Text)
				}
			}
			format := map[bool]string{true: " %s[%s]", false: " %s(%s)"}[argument.Column]
			line += fmt.Sprintf(format, argument.Type, strings.Join(rows, ","))
		}
		for _, fact := range c.Asserts {
			line += " asserts " + string(fact)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestCases(t *testing.T) {
	for name, test := range map[string]struct{ body, want string }{
		"variables and the mode": {
			`let a = Int8Array::from(vec![Some(i8::MIN), None, Some(-0x0Fi8), Some(1 + 1)]);
			 let b: ColumnarValue = ColumnarValue::Scalar(ScalarValue::Date32(Some(1)));
			 assert!(kernel(&[ColumnarValue::Array(Arc::new(a)), b.clone()], true).is_err());`,
			"ansi=yes tinyint[-128,NULL,-15,?] date(1970-01-02)",
		},
		"helper":   {`other(&[doubles(&[-0.0, f64::NAN, -f64::INFINITY, 1e3]), doubles(&[2.5; 2])])?;`, "ansi=no double[-0,NaN,-Infinity,1000] double[2.5,2.5]"},
		"macro":    {`check!(Some(String::from("é")), 1); check!(None::<Vec<u8>>, 2);`, "ansi=no string(é); ansi=no string(NULL)"},
		"constant": {`other(&[Arc::new(StringArray::from(ROWS.to_vec()))]);`, "ansi=no string[a\n,NULL]"},
		"loop and configuration": {
			`config.execution.enable_ansi_mode = true;
			 for (label, v) in [("x", vec![1u8, 255]), ("y", vec![])] {
			     let args = vec![Scalar(ScalarValue::Binary(Some(v)))];
			     f.invoke_with_args(ScalarFunctionArgs { args, number_rows: 1 });
			 }`,
			"ansi=yes binary(01ff); ansi=yes binary()",
		},
		"builder":         {`let mut b = Int64Builder::new(); b.append_value(7); b.append_null(); acc.update_batch(&[Arc::new(b.finish())]);`, "ansi=no bigint[7,NULL]"},
		"unknown mode":    {`kernel(&[doubles(&[])], pick());`, "ansi=unestablished double[]"},
		"facts":           {`assert!(f.return_field_from_args(x)?.is_nullable());`, "ansi=unestablished asserts nullable"},
		"expected values": {`assert_eq!(got, vec![ScalarValue::Int32(Some(1))]);`, ""},
		"one unread call": {`check!(None, 1); f.invoke_with_args(ScalarFunctionArgs { args: made() });`, ""},
		"recursion":       {`check!(None, 1); forever();`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(readFixture(t, test.body)[0].Cases); got != test.want {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestMentionsFollowHelpers(t *testing.T) {
	tests := readFixture(t, `check!(None, 1);`)
	if len(tests) != 1 || tests[0].Name != "subject" || tests[0].Location.Line != 15 {
		t.Fatalf("tests = %+v", tests)
	}
	if got := tests[0].Mentions; !slices.Contains(got, "Widget") || slices.Contains(got, "Float64Array") {
		t.Errorf("mentions = %v", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`for (a, b) in [(1, "x")] { check!(Some(b), -a as i8); }`)
	f.Add(`let = ; x::<(>; ScalarFunctionArgs { args: [1; 99] }`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, test := range readFixture(t, body) {
			if slices.ContainsFunc(test.Cases, func(c model.Case) bool { return c.Whole }) {
				t.Error("a Rust test's case is never whole")
			}
		}
	})
}
