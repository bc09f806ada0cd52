package verify

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

var (
	writtenMoment = rules.Pattern(`^([+-]?\d{4,7}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d(?:\.\d{1,9})?)(Z|[+-]\d\d:\d\d)?)?`)
	writtenClock  = rules.Pattern(`^\d\d:\d\d:\d\d(?:\.\d+)?`)
	// Arrow spells an interval as amounts and units, and Spark the same or as a literal.
	writtenUnits   = rules.Pattern(`^(?:\s*-?[\d.]+ (?:year|mon|day|hour|min|sec)[a-z]*)+`)
	amountAndUnit  = rules.Pattern(`(-?[\d.]+) ([a-z]{3})`)
	writtenLiteral = rules.Pattern(`^INTERVAL '([^']*)' ([A-Z]+)(?: TO ([A-Z]+))?`)
)

func (m *matcher) moment(v model.Value, text string) (rest string, ok bool) {
	switch v.Type.Base() {
	case "interval":
		return m.interval(v, text)
	case "time":
		written := writtenClock().FindString(text)
		return text[len(written):], sql.Scalar("time(6)", written).Text == v.Text
	}
	written := writtenMoment().FindStringSubmatch(text)
	if written == nil {
		return "", false
	}
	want, _ := sql.Instant(v, "")
	shown := model.Value{Type: v.Type, Text: strings.TrimSpace(written[1] + " " + written[2] + written[3])}
	// A timestamp without a zone is a reading of the session's clock or, in Arrow, possibly of UTC.
	for _, zone := range []string{m.zone, "UTC"} {
		if got, known := sql.Instant(shown, zone); known && got.Truncate(time.Microsecond).Equal(want) {
			return text[len(written[0]):], true
		}
		if m.Notation == model.Shown {
			// An hour that the clocks repeat has two instants.
			if location, err := time.LoadLocation(zone); err != nil || want.In(location).Format(time.DateTime) == strings.Split(shown.Text, ".")[0] {
				m.doubtful = true
			}
			break
		}
	}
	return "", false
}

func (m *matcher) interval(v model.Value, text string) (rest string, ok bool) {
	if written := writtenLiteral().FindStringSubmatch(text); written != nil {
		shown := sql.Interval(v.Type, written[1], strings.ToLower(written[2]+" to "+cmp.Or(written[3], written[2])))
		m.doubtful = m.doubtful || shown.Opaque
		return text[len(written[0]):], shown.Text == v.Text
	}
	written := writtenUnits().FindString(text)
	want := v.Text
	if v.Type != "interval" {
		want = map[bool]string{true: v.Text + " mon", false: v.Text + " mic"}[sql.CountsMonths(v.Type)]
	}
	m.doubtful = m.doubtful || written == ""
	months, micros := amounts(written)
	wantMonths, wantMicros := amounts(want)
	return text[len(written):], written != "" && months == wantMonths && math.Abs(micros-wantMicros) < 0.5
}

func amounts(text string) (months, micros float64) {
	for _, part := range amountAndUnit().FindAllStringSubmatch(text, -1) {
		amount, _ := strconv.ParseFloat(part[1], 64) // What is no number counts as none.
		months += amount * map[string]float64{"yea": 12, "mon": 1}[part[2]]
		micros += amount * map[string]float64{"day": 86400e6, "hou": 3600e6, "min": 60e6, "sec": 1e6, "mic": 1}[part[2]]
	}
	return months, micros
}
