package probe

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// unspellable matches the parts of a type that Arrow has no way to say.
var unspellable = rules.Pattern(` collate \w+|\b(?:var)?char\(\d+\)|\btime\(\d\)|\binterval \w+(?: to \w+)?`)

func plainType(t model.Type) string {
	return unspellable().ReplaceAllStringFunc(string(t), func(part string) string {
		switch model.Type(part).Base() {
		case "char", "varchar":
			return "string"
		case "time":
			return "time"
		case "interval":
			return "interval of months: " + strconv.FormatBool(sql.CountsMonths(model.Type(part)))
		}
		return ""
	})
}

// SameType ignores what Arrow cannot spell: collations, lengths of strings, a time's precision
// and an interval's fields. An unknown type is like any other.
func SameType(spark, engine model.Type) bool {
	return spark == engine || spark == "" || engine == "" || plainType(spark) == plainType(engine)
}

// SameValue compares two results of a function. It leaves their types to SameType, so that 1 is 1.0.
func SameValue(function string, spark, engine model.Value) bool {
	switch base := spark.Type.Base(); {
	case spark.Opaque || engine.Opaque:
		return true
	case spark.Null || engine.Null:
		return spark.Null == engine.Null
	case len(spark.Items) != len(engine.Items):
		return false
	case base == "map":
		return sameInAnyOrder(function, spark.Items, engine.Items, 2)
	case base == "array" && Unordered(function):
		return sameInAnyOrder(function, spark.Items, engine.Items, 1)
	case len(spark.Items) > 0:
		return sameItems(function, spark.Items, engine.Items)
	case spark.Text == engine.Text:
		return true
	case sql.Numeric(spark.Type) && (sql.Floating(spark.Type) || sql.Floating(engine.Type)):
		return sameFloat(function, spark, engine)
	case base == "interval" && engine.Type.Base() == base:
		return !SameType(spark.Type, engine.Type) // They count in different units.
	case strings.HasPrefix(string(base), "timestamp") || base == "date":
		return strings.TrimSuffix(spark.Text, midnight) == strings.TrimSuffix(engine.Text, midnight)
	}
	return false
}

const midnight = " 00:00:00"

func sameItems(function string, spark, engine []model.Value) bool {
	return slices.EqualFunc(spark, engine, func(a, b model.Value) bool { return SameValue(function, a, b) })
}

// sameInAnyOrder pairs off runs of items, each of a width.
func sameInAnyOrder(function string, spark, engine []model.Value, width int) bool {
	left := slices.Collect(slices.Chunk(engine, width))
	for wanted := range slices.Chunk(spark, width) {
		at := slices.IndexFunc(left, func(run []model.Value) bool { return sameItems(function, wanted, run) })
		if at < 0 {
			return false
		}
		left = slices.Delete(left, at, at+1)
	}
	return true
}

// sameFloat compares at the precision of the narrower type.
func sameFloat(function string, spark, engine model.Value) bool {
	narrower, bits := model.Type("double"), 64
	if spark.Type == "float" || engine.Type == "float" {
		narrower, bits = "float", 32
	}
	a, errA := strconv.ParseFloat(spark.Text, bits)
	b, errB := strconv.ParseFloat(engine.Text, bits)
	scale, known := max(math.Abs(a), math.Abs(b)), comparison()
	switch {
	case errA != nil || errB != nil || math.IsInf(scale, 0) || engine.Type == "string":
		return false
	case slices.Contains(known.Accumulated.Functions, function):
		return math.Abs(a-b) <= known.Accumulated.Tolerance[narrower]*max(scale, 1)
	case a == b:
		return math.Signbit(a) == math.Signbit(b) || !sql.Floating(spark.Type) || !sql.Floating(engine.Type)
	}
	return slices.Contains(known.Transcendental.Functions, function) && math.Abs(a-b) <= known.Transcendental.Tolerance[narrower]*scale
}
