package html

import (
	"fmt"
	"strings"

	"sparkaudit/internal/model"
)

// bar is a stacked bar, with the same figures in words.
type bar struct {
	Label    string
	Segments []segment
}

// segment is a part of a bar. Start and Width are percentages.
type segment struct {
	Class, Start, Width string
}

type share struct {
	class string
	count int
}

func statusBar(totals model.Totals) bar {
	var shares []share
	for _, status := range model.Statuses {
		shares = append(shares, share{string(status), totals.Statuses[status]})
	}
	return stack(shares)
}

func checksBar(checks model.Checks) bar {
	return stack([]share{{"covered", checks.Covered}, {"gaps", checks.Gaps}, {"unestablished", checks.Unestablished}})
}

func stack(shares []share) bar {
	whole, before := 0, 0
	for _, part := range shares {
		whole += part.count
	}
	position := func(count int) string { return fmt.Sprintf("%.2f%%", 100*float64(count)/float64(whole)) }
	var stacked bar
	var words []string
	for _, part := range shares {
		if part.count > 0 {
			stacked.Segments = append(stacked.Segments, segment{part.class, position(before), position(part.count)})
			words, before = append(words, fmt.Sprintf("%d %s", part.count, part.class)), before+part.count
		}
	}
	stacked.Label = strings.Join(words, ", ")
	return stacked
}

// percent is the share of checks that are known to be covered. It rounds down, so that only all is 100%.
func percent(checks model.Checks) string {
	switch {
	case checks.All() == 0:
		return "–"
	case checks.All() == checks.Unestablished:
		return "?"
	case checks.Covered > 0 && 100*checks.Covered < checks.All():
		return "<1%"
	}
	return fmt.Sprintf("%d%%", 100*checks.Covered/checks.All())
}
