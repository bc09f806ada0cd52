package report

import (
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// factTable lists one side's facts, each with its evidence or the reason for its absence.
type factTable struct {
	grounds model.Grounds
	locate  func(model.Location) doc.Line
	rows    [][]doc.Line
}

// add shows a fact. An empty value is unestablished.
func (t *factTable) add(label string, fact model.Fact, value string) {
	shown := doc.Text(value)
	if value == "" {
		shown = doc.Join(": ", doc.Styled(doc.Caution, "unestablished"), doc.Text(t.grounds.Unestablished[fact]))
	}
	var evidence doc.Line
	if places := t.grounds.Evidence[fact]; len(places) > 0 {
		evidence = brief(t.locate(places[0]))
	}
	t.rows = append(t.rows, []doc.Line{doc.Text(label), shown, evidence})
}

func (t *factTable) block() doc.Table {
	return doc.Table{Header: []string{"Fact", "Value", "Evidence"}, Rows: t.rows}
}

func flagText(flag model.Flag, yes, no string) string {
	return map[model.Flag]string{model.Yes: yes, model.No: no}[flag]
}

var nullabilityTexts = map[model.Nullability]string{
	model.NullableAlways:      "always",
	model.NullableNever:       "never",
	model.NullableFromInputs:  "follows its inputs",
	model.NullableConditional: "depends on the mode, a setting, a type or a value",
}

func resultTypeText(fixed *model.Type, grounds model.Grounds) string {
	if fixed != nil {
		return string(*fixed)
	}
	if _, doubted := grounds.Unestablished[model.FactResultType]; doubted || len(grounds.Evidence[model.FactResultType]) == 0 {
		return ""
	}
	return "follows the arguments"
}

func signaturesText(signatures []model.Signature) string {
	texts := make([]string, len(signatures))
	for i, signature := range signatures {
		texts[i] = signature.String()
	}
	return strings.Join(texts, " or ")
}

func unreadItems(unread []model.Unread, locate func(model.Location) doc.Line) []doc.Item {
	var items []doc.Item
	for _, record := range unread {
		items = append(items, doc.Item{doc.Join(": ", brief(locate(record.Location)), doc.Text(record.Reason))})
	}
	return capped(items, mostRepeats)
}
