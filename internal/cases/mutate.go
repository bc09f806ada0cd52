package cases

import (
	"encoding/hex"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// patience is how many mutations in a row may repeat a call before the supply counts as spent.
const patience = 200

// Mutations yields new calls, each one of the given calls of one function with a value changed.
// They have no mode, and the same calls and seed give the same sequence.
func Mutations(calls []model.Case, seed uint64) iter.Seq[model.Case] {
	return func(yield func(model.Case) bool) {
		if len(calls) == 0 || slices.Contains(functions().Costly, calls[0].Function) {
			return
		}
		m := mutator{randomFor(calls[0].Function, ^seed)}
		seen := map[string]bool{"": true}
		for _, c := range calls {
			seen[Key(c)] = true
		}
		for repeats := 0; repeats < patience; repeats++ {
			c := m.call(pick(m, calls))
			if key := Key(c); !seen[key] {
				if seen[key], repeats = true, 0; !yield(c) {
					return
				}
			}
		}
	}
}

type mutator struct{ *rand.Rand }

func pick[T any](m mutator, items []T) T { return items[m.IntN(len(items))] }

func (m mutator) call(c model.Case) model.Case {
	if c.ANSI = model.Unestablished; len(c.Arguments) == 0 {
		return c
	}
	position := m.IntN(len(c.Arguments))
	a := c.Arguments[position]
	a.Values = slices.Clone(a.Values)
	v := &a.Values[m.IntN(len(a.Values))]
	// A size or a scale that is drawn at random would mostly measure the machine, and a damaged sketch its library.
	spoken := (*languages())[bindingsOf(c.Function, len(c.Arguments))[0][position]]
	if spoken.Type != "" || types().ClockTexts.MatchString(v.Text) {
		return c
	}
	if changed := m.value(*v); sql.Known(changed) && !types().ClockTexts.MatchString(changed.Text) {
		*v = changed
	}
	return with(c, position, a)
}

func (m mutator) value(v model.Value) model.Value {
	switch base := v.Type.Base(); {
	case v.Null:
	case sql.Integral(v.Type):
		return sql.Scalar(v.Type, strconv.FormatInt(m.Int64()>>m.IntN(64)*pick(m, []int64{1, -1}), 10))
	case sql.Floating(v.Type) && m.IntN(4) == 0:
		return sql.Scalar(v.Type, fmt.Sprint(m.NormFloat64()*math.Pow10(m.IntN(60)-30)))
	case sql.Numeric(v.Type):
		// A last digit of 5 makes a tie for whatever rounds it.
		return sql.Scalar(v.Type, fmt.Sprintf("%de-%d", (m.IntN(20000)-10000)>>m.IntN(12)*pick(m, []int{1, 5}), m.IntN(4)))
	case v.Type == "string":
		v.Text = m.text(v.Text)
	case v.Type == "binary":
		data := make([]byte, m.IntN(70))
		for i := range data {
			data[i] = byte(m.Uint32())
		}
		v.Text = hex.EncodeToString(data)
	case v.Type == "date":
		v.Text = m.instant().Format(time.DateOnly)
	case strings.HasPrefix(string(base), "timestamp"):
		v.Text = m.instant().Format(time.DateTime + ".999999")
	case base == "array":
		v.Items = m.items(v)
	case base == "struct" && len(v.Items) > 0:
		at := m.IntN(len(v.Items))
		v.Items = slices.Clone(v.Items)
		v.Items[at] = m.value(v.Items[at])
	}
	return v
}

func (m mutator) instant() time.Time {
	const century = 100 * 365 * 24 * 3600 * 1_000_000
	return time.UnixMicro(m.Int64N(2*century) - century).UTC().Truncate(pick(m, []time.Duration{time.Microsecond, time.Second, time.Hour}))
}

func (m mutator) text(text string) string {
	runes := []rune(text)
	at := m.IntN(len(runes) + 1)
	head, tail := string(runes[:at]), string(runes[at:])
	switch m.IntN(6) {
	case 0:
		return head
	case 1:
		return head + string(runes[min(at+1, len(runes)):])
	case 2:
		return strings.ToUpper(head) + strings.ToLower(tail)
	case 3:
		return text + tail
	}
	return head + pick(m, types().Insertions) + tail
}

func (m mutator) items(array model.Value) []model.Value {
	items := slices.Clone(array.Items)
	if len(items) == 0 {
		return nil
	}
	at := m.IntN(len(items))
	switch m.IntN(4) {
	case 0:
		return slices.Delete(items, at, at+1)
	case 1:
		return append(items, items[at])
	case 2:
		return slices.Insert(items, at, null(items[at].Type))
	}
	items[at] = m.value(items[at])
	return items
}
