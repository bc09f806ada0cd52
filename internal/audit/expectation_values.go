package audit

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// compareOutcomes says whether a test expects what Spark gives. Tests show values
// loosely, so it is No only if no reading of the two makes them the same.
func compareOutcomes(spark, test model.Outcome, ordered bool) model.Flag {
	switch {
	case spark.Error || test.Error:
		return model.FlagOf(spark.Error == test.Error)
	case len(spark.Values) != 1 || len(test.Values) != 1:
		return model.Unestablished
	}
	verdict := compareValues(spark.Values[0], test.Values[0])
	// The order of what an aggregate collects is not defined.
	if items := len(spark.Values[0].Items); verdict == model.No && !ordered && items > 0 && items == len(test.Values[0].Items) {
		return model.Unestablished
	}
	return verdict
}

func compareValues(spark, test model.Value) model.Flag {
	switch base := spark.Type.Base(); {
	case spark.Opaque || test.Opaque:
		return model.Unestablished
	case spark.Null || test.Null:
		// Both sides show the string 'NULL' as they show a NULL.
		return model.FlagOf((spark.Null || spark.Text == "NULL") && (test.Null || test.Text == "NULL"))
	case base == "array" || base == "map" || base == "struct", base == "" && test.Type == "" && isBracketed(spark.Text):
		return compareContainers(spark, test)
	case base == "interval":
		return model.Unestablished
	case sameText(spark.Text, test.Text), sameText(spark.Text, fromHex(test.Text)) && base != "binary" && test.Type == "" && !sql.Numeric(spark.Type):
		return model.Yes
	case base == "binary":
		return model.FlagOf(sameText(fromHex(spark.Text), fromHex(test.Text)) || sameText(fromHex(spark.Text), test.Text))
	case base == "string" || test.Type == "string" || base == "boolean" || test.Type == "boolean":
		if strings.ContainsRune(spark.Text, '\uFFFD') {
			return model.Unestablished
		}
		return model.No
	case base == "" || sql.Numeric(spark.Type):
		if verdict := compareNumbers(spark, test); verdict != model.Unestablished {
			return verdict
		}
	}
	return compareInstants(spark.Text, test.Text)
}

func isBracketed(text string) bool {
	return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")
}

// sameText ignores white space, which the runners of both sides trim or fold.
func sameText(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// fromHex gives a text that is not hexadecimal back as it is.
func fromHex(text string) string {
	if data, err := hex.DecodeString(text); err == nil {
		return string(data)
	}
	return text
}

// Tests round numbers to twelve places, and two libraries may differ in a double's last digits.
const (
	shownPlaces     = 1e-12
	doubleTolerance = 1e-12
	floatTolerance  = 1e-6
)

func compareNumbers(spark, test model.Value) model.Flag {
	a, errA := strconv.ParseFloat(spark.Text, 64)
	b, errB := strconv.ParseFloat(test.Text, 64)
	tolerance := doubleTolerance
	switch {
	case errA != nil || errB != nil:
		return model.Unestablished
	case math.IsNaN(a) || math.IsNaN(b) || math.IsInf(a, 0) || math.IsInf(b, 0):
		return model.FlagOf(a == b || math.IsNaN(a) && math.IsNaN(b))
	case !sql.Floating(spark.Type) && !sql.Floating(test.Type) && !strings.ContainsAny(spark.Text+test.Text, ".eE"):
		return model.FlagOf(a == 0 && b == 0)
	case spark.Type == "float" || spark.Type == "" || test.Type == "float":
		tolerance = floatTolerance
	}
	return model.FlagOf(math.Abs(a-b) <= shownPlaces+tolerance*math.Abs(a))
}

// compareInstants compares dates, times and timestamps that name no zone.
func compareInstants(spark, test string) model.Flag {
	for _, t := range []model.Type{"timestamp_ntz", "time(6)"} {
		if a, b := sql.Scalar(t, spark), sql.Scalar(t, test); !a.Opaque && !b.Opaque {
			return model.FlagOf(a.Text == b.Text)
		}
	}
	return model.Unestablished
}

func compareContainers(spark, test model.Value) model.Flag {
	// A test shows the strings in a container without quotes, so these could be taken for its punctuation.
	ambiguous := anyWithin(spark.Items, func(v model.Value) bool {
		return v.Opaque || (v.Type.Base() == "string" || v.Type == "binary") && !v.Null &&
			(strings.TrimSpace(v.Text) == "" || strings.ContainsAny(v.Text, ",:[]{}"))
	})
	unsplit := spark.Type == "" && len(spark.Items) == 0 && len(spark.Text) > len("[]")
	if test.Type == "" && (ambiguous || !isBracketed(test.Text)) || unsplit || test.Type == "string" {
		return model.Unestablished
	}
	expected := test.Items
	if spark.Type.Base() == "struct" && test.Type == "" {
		expected = nil
		for field := range slices.Chunk(test.Items, 2) {
			expected = append(expected, field[len(field)-1])
		}
	}
	switch {
	case len(spark.Items) != len(expected):
		return model.No
	case spark.Type.Base() == "map":
		return compareEntries(spark.Items, expected)
	case strings.HasPrefix(spark.Text, "{"):
		// This is a map or a struct, whose fields' names are the engine's own.
		if compareEntries(spark.Items, expected) == model.Yes {
			return model.Yes
		}
		return model.Unestablished
	}
	return compareItems(spark.Items, expected)
}

// compareItems is No if any pair is, and Yes if all are.
func compareItems(spark, test []model.Value) model.Flag {
	verdict := model.Yes
	for i := range spark {
		switch compareValues(spark[i], test[i]) {
		case model.No:
			return model.No
		case model.Unestablished:
			verdict = model.Unestablished
		}
	}
	return verdict
}

// compareEntries ignores the order of a map's entries.
func compareEntries(spark, test []model.Value) model.Flag {
	verdict := model.Yes
	for entry := range slices.Chunk(spark, 2) {
		var verdicts []model.Flag
		for candidate := range slices.Chunk(test, 2) {
			verdicts = append(verdicts, compareItems(entry[:min(len(entry), len(candidate))], candidate))
		}
		switch {
		case slices.Contains(verdicts, model.Yes):
		case slices.Contains(verdicts, model.Unestablished):
			verdict = model.Unestablished
		default:
			return model.No
		}
	}
	return verdict
}
