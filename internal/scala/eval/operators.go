package eval

import (
	"fmt"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (r *Run) infix(chain []*syntax.Node, s *Scope) Value {
	if len(chain) == 1 {
		return r.Eval(chain[0], s)
	}
	at := program.Loosest(chain)
	node, operator := chain[at], chain[at].Text()
	left := lazy(func() Value { return r.infix(chain[:at], s) })
	right := lazy(func() Value { return r.infix(chain[at+1:], s) })
	switch {
	case operator == "&&" || operator == "||":
		return r.logical(operator == "||", left, right)
	case operator == "->":
		return pair(left, right)
	case program.Assigns(operator):
		if list, is := r.Force(left).(*List); is && list.kind == buffer && operator == "+=" && len(list.items) < maxItems {
			r.Items(right)
			list.items = append(list.items, r.Force(right))
			return list
		}
		r.assign(chain[0], unknown("an updated variable", node), s)
		return Unit{}
	case strings.HasSuffix(operator, ":"):
		left, right = right, left
	}
	return r.operate(operator, r.Force(left), right, node)
}

// logical is `||` if decisive is true, and `&&` otherwise.
func (r *Run) logical(decisive bool, left, right Value) Value {
	decided := r.Decide(left)
	if decided == decisive {
		return decisive
	}
	if right = r.Force(right); decided == !decisive || right == decisive {
		return right
	}
	return unknownFrom("", nil, decided, right)
}

func (r *Run) operate(operator string, left, right Value, at *syntax.Node) Value {
	switch operator {
	case "==", "eq", "equals":
		return r.equal(left, r.Force(right))
	case "!=", "ne":
		return r.not(r.equal(left, r.Force(right)))
	}
	switch left.(type) {
	case bool, *Unknown:
		if operator == "|" || operator == "&" {
			return r.logical(operator == "|", left, right)
		}
	}
	switch a := left.(type) {
	case int:
		if b, is := r.Force(right).(int); is {
			return arithmetic(operator, a, b, at)
		}
	case string:
		if b, is := r.Force(right).(string); is && operator == "+" && len(a) < maxText {
			return a + b
		}
	case *Unknown:
		return a.fresh()
	default:
		return r.Apply(r.selectOn(left, operator, at), right)
	}
	return unknownFrom("the operator "+operator, at, r.Force(right))
}

// Limits on what the evaluated code may build.
const (
	maxText  = 1 << 16
	maxItems = 1 << 10
)

func arithmetic(operator string, a, b int, at *syntax.Node) Value {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "/", "%":
		if b != 0 && operator == "/" {
			return a / b
		} else if b != 0 {
			return a % b
		}
	case "to":
		return indices(a, b+1, at)
	case "until":
		return indices(a, b, at)
	}
	return unknown("the operator "+operator, at)
}

func indices(from, until int, at *syntax.Node) Value {
	if until-from > maxItems || from > maxItems || from < -maxItems {
		return unknown("a long range", at)
	}
	list := &List{}
	for i := from; i < until; i++ {
		list.items = append(list.items, i)
	}
	return list
}

func (r *Run) prefix(operator string, operand Value, at *syntax.Node) Value {
	if number, is := operand.(int); is && operator == "-" {
		return -number
	}
	if operator == "!" {
		return r.not(operand)
	}
	return unknownFrom("the operator "+operator, at, operand)
}

func (r *Run) not(condition Value) Value {
	decided := r.Decide(condition)
	if truth, is := decided.(bool); is {
		return !truth
	}
	return decided
}

func (r *Run) equal(a, b Value) Value {
	if _, is := b.(*Unknown); is {
		a, b = b, a
	} else if _, is := b.(*Argument); is {
		a, b = b, a
	}
	switch x := a.(type) {
	case *Unknown:
		if _, is := b.(*Unknown); is {
			return unknownFrom("", nil, a, b)
		}
		return r.oneOf(x, b, "== "+identity(b))
	case *Argument:
		if _, is := b.(*Instance); is {
			return r.logical(false, r.settle(&x.Foldable), x.open.derive("== "+identity(b)))
		}
	case *Type:
		if y, is := b.(*Type); is {
			return r.sameType(x, y)
		}
	case *List:
		if y, is := b.(*List); is {
			return r.logical(false, len(x.items) == len(y.items), lazy(func() Value { return r.allEqual(x.items, y.items) }))
		}
	case *Class:
		y, is := b.(*Class)
		return is && *x == *y
	case *Instance:
		if y, is := b.(*Instance); is && x != y && x.Class == y.Class {
			return r.allEqual(r.Fields(x), r.Fields(y))
		}
	case int, Long, float64:
		return identity(a) == identity(b)
	}
	return a == b
}

// oneOf makes a test that an unknown value passes if it is a given one. Having passed, it is no other constant.
func (r *Run) oneOf(u *Unknown, example Value, test string) Value {
	switch example.(type) {
	case string, int, Enum:
		if u.equals != nil {
			return u.equals == example
		}
		outcome := r.Decide(u.derive(test))
		if outcome == true {
			u.equals = example
		}
		return outcome
	}
	return u.derive(test)
}

func identity(value Value) string {
	switch value.(type) {
	case bool, int, Long, float64, Null, Enum:
		return fmt.Sprint(value)
	case string:
		return fmt.Sprintf("%q", value)
	}
	return fmt.Sprintf("%p", value)
}

func (r *Run) allEqual(a, b []Value) Value {
	if r.steps += len(a); r.steps > maxSteps {
		return unknown("code that runs too long", nil)
	}
	for i := range a {
		if same := r.Decide(r.equal(r.Force(a[i]), r.Force(b[i]))); same != true {
			return same
		}
	}
	return true
}
