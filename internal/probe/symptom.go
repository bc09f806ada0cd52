package probe

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// particulars are the parts of a message that change with the call: quotations, brackets and words with digits.
var particulars = rules.Pattern(`"[^"]*"|'[^']*'|\(.*\)|\[.*\]|\S*\d\S*`)

// templateWords is how much of a message tells it from others. What follows tends to quote the input.
const templateWords = 5

// template is what the engine's messages from one place in its code have in common.
func template(t *trial) string {
	failure := t.engine.Failure
	if failure.Kind != model.Raised && failure.Kind != model.Panicked {
		return "death"
	}
	message := failure.Message
	for _, a := range t.Arguments {
		for _, v := range a.Values {
			if len(v.Text) > 3 {
				message = strings.ReplaceAll(message, v.Text, "")
			}
		}
	}
	message, _, _ = strings.Cut(particulars().ReplaceAllString(message, ""), ": ")
	return failure.Class + " " + strings.Join(first(strings.Fields(strings.ToLower(message)), templateWords), " ")
}

// errorFamily is the class of Spark's error without its subclass.
func errorFamily(spark model.Answer) string {
	class := spark.Failure.Class
	if class != strings.ToUpper(class) {
		return class[strings.LastIndex(class, ".")+1:] // It names an exception.
	}
	class, _, _ = strings.Cut(class, ".")
	return cmp.Or(causes().SameErrors[class], class)
}

// relation says how a wrong value stands to the right one.
func relation(t *trial) string {
	row := t.differences[0].Row
	if row >= min(len(t.spark.Values), len(t.engine.Values)) {
		return otherValue
	}
	return relate(t.Function, t.spark.Values[row], t.engine.Values[row])
}

const (
	otherValue = "value"
	otherType  = "other-type"
	signOfZero = "sign-of-zero"
	givesNull  = "gives-null"
	notNull    = "not-null"
)

func relate(function string, spark, engine model.Value) string {
	switch {
	case spark.Null:
		return notNull
	case engine.Null:
		return givesNull
	case spark.Type.Base() != engine.Type.Base() && (!sql.Numeric(spark.Type) || !sql.Numeric(engine.Type)):
		return otherType
	case len(spark.Items) > 0 && len(spark.Items) == len(engine.Items):
		if sameInAnyOrder(function, spark.Items, engine.Items, 1) {
			return "order"
		}
		for i, item := range spark.Items {
			if !SameValue(function, item, engine.Items[i]) && !item.Null && !engine.Items[i].Null {
				return relate(function, item, engine.Items[i])
			}
		}
	case sql.Numeric(spark.Type) && strings.TrimPrefix(spark.Text, "-") == "0" && strings.TrimPrefix(engine.Text, "-") == "0":
		return signOfZero
	case sql.Floating(engine.Type) && slices.Contains(traitsOf(engine), nonFinite) && !slices.Contains(traitsOf(spark), nonFinite):
		return "not-finite"
	case spark.Type == "string" && strings.EqualFold(spark.Text, engine.Text):
		return "letter-case"
	}
	return otherValue
}
