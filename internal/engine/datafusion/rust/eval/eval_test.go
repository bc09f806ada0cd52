package eval

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

type noLibrary struct{}

func (noLibrary) Call(*Term, *rust.Item) (Value, bool)        { return nil, false }
func (noLibrary) Method(*Term, string, []Value) (Value, bool) { return nil, false }
func (noLibrary) Macro(string) (Value, bool)                  { return nil, false }

const helpers = `
const NAME: &str = "n";
enum Side { Left, Right }
impl Side { fn name(&self) -> &str { match self { Self::Left => "l", Side::Right => "r" } } }
struct Pair { a: i32, b: i32 }
fn forever(x: i32) -> i32 { forever(x) }
fn fill(v: &mut Vec<i32>) { v.push(1) }
macro_rules! twice { ($x:expr) => { $x + $x }; }
`

// function makes f from a body, in which x is unknown.
func function(body string) *rust.Item {
	tree := source.Memory{"src/lib.rs": helpers + "fn f(x: T) {" + body + "}"}
	return rust.Open(tree, &syntax.Shared{}, ".", rust.Options{}).Root.Resolve("f")
}

func TestOutcomes(t *testing.T) {
	for body, want := range map[string]string{
		`(NAME.to_string(), Side::Right.name(), twice!(2) * 3 - 1, stringify!(a))`:                                `["n", "r", 11, "a"]`,
		`let Pair { a, b: c } = Pair { a: 1, ..Pair { a: 5, b: 2 } }; [a, c]`:                                     `[1, 2]`,
		`let mut v = vec![0; 2]; v[1] = 7; for i in 1..=2 { v.push(i) } v`:                                        `[0, 7, 1, 2]`,
		`let mut n = 0; for i in 0..9 { if i == 1 { continue } if i > 3 { break } n += i } n`:                     `5`,
		`[1, 2, 3].iter().skip(1).enumerate().map(|(i, v)| i + v).collect()`:                                      `[2, 4]`,
		`[Ok(1), Err(2)].into_iter().collect::<Result<Vec<_>>>()?; 0`:                                             `Err(2)`,
		`let [a, rest @ ..] = [1, 2, 3] else { return 0 }; (a, rest.len(), rest.get(2))`:                          `[1, 2, None]`,
		`match (Int(8), 3) { (Text, _) => 0, (Int(n) | Wide(n), 1..=2) => 1, (Int(n), _) if n > 4 => n, _ => 2 }`: `8`,
		`matches!(Int(1), Int(_) | Text) && !matches!(Text, Int(..))`:                                             `true`,
		`Some(1).map(|v| v + 1).unwrap_or(0)`:                                                                     `2`,
		`let mut v = vec![1, #[cfg(test)] 2]; #[cfg(test)] v.push(3); v`:                                          `[1]`,
		`[1][1]`:              `Err(_)`,
		`let [a, b] = [1]; a`: `Err(_)`,
		`lib::make(1, TOP)`:   `make(1, TOP)`,

		`if x { 1 } else { 2 }`:                    `1 | 2`,
		`x || true`:                                `true | true`,
		`match x { Int(n) => n, Text => 1 }`:       `_ | 1`,
		`match (x, 1) { (Int(_), 2) => 0, _ => 1}`: `1`,
		`x.map_or(0, |_| 1)`:                       `1 | 0`,
		`if lib::make() == Text { 1 } else { 2 }`:  `1 | 2`,

		`forever(1)`:                                            `_`,
		`let mut n = 0; while x { n += 1 } n`:                   `_`,
		`let mut v = vec![]; fill(&mut v); v.len()`:             `_`,
		`let mut v = vec![1]; v.retain(|_| x); v.len()`:         `_`,
		`let mut n = 0; x.each(|_| n = 1); n`:                   `_`,
		`let mut v = vec![1]; v.extend(x); (v.len(), v.get(0))`: `[_, _]`,
	} {
		var got []string
		for outcome := range Outcomes(noLibrary{}, function(body)) {
			got = append(got, Format(outcome.Value))
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%s: got %v, want %s", body, got, want)
		}
	}
}

func TestTooManyPathsEndInUnknown(t *testing.T) {
	outcomes := slices.Collect(Outcomes(noLibrary{}, function(strings.Repeat("if x { 1; }", 10)+"0")))
	if len(outcomes) != maxPaths+1 || outcomes[maxPaths].Value != nil {
		t.Errorf("%d outcomes, the last %v", len(outcomes), outcomes[len(outcomes)-1])
	}
}

func TestResultNeverGuesses(t *testing.T) {
	for body, want := range map[string]string{
		`if x { 1 } else { 2 }`:                                          `_`,
		`Pair { a: if x { 1 } else { 2 }, b: 3 }`:                        `Pair(_, 3)`,
		`let k = 1; let mut v = vec![]; for i in x { v.push(k) } (v, k)`: `[_, 1]`,
		`if x { return 1 } 2`:                                            `_`,
	} {
		if got := Format(Result(noLibrary{}, function(body))); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func FuzzOutcomes(f *testing.F) {
	f.Add(`let mut v = vec![1; 3]; v.push(v); for i in 0..v.len() { v[i] = (v, v) } match v { [a, .., b] if a == b => x?, _ => v[1..].len() % 0 }`)
	f.Add(`let Pair { a, .. } = x else { return }; if let Some(y) = a && y.0 { twice!(y) } else { (|z: i32| -z)(1) }`)
	f.Fuzz(func(t *testing.T, body string) {
		count := 0
		for outcome := range Outcomes(noLibrary{}, function(body)) {
			if count++; Format(outcome.Value) == "" && AsTerm(outcome.Value) == nil || count > maxPaths+1 {
				t.Fatalf("outcome %d is %v", count, outcome)
			}
		}
		Result(noLibrary{}, function(body))
	})
}
