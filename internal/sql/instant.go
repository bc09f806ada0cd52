package sql

import (
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A machine without zone files must print the same SQL.

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

var momentPattern = rules.Pattern(`^([+-]?\d{4,7})-(\d\d)-(\d\d)(?: (\d\d):(\d\d):(\d\d)(?:\.(\d{1,9}))?(.*))?$`)

// Instant is the time in UTC of a date or timestamp of any year. A timestamp that names
// no zone is in the session's, which is UTC if empty.
func Instant(v model.Value, sessionZone string) (time.Time, bool) {
	match := momentPattern().FindStringSubmatch(v.Text)
	if match == nil {
		return time.Time{}, false
	}
	match[7] += strings.Repeat("0", 9-len(match[7]))
	var field [7]int
	for i := range field {
		field[i], _ = strconv.Atoi(match[i+1])
	}
	clock := time.Date(field[0], time.Month(field[1]), field[2], field[3], field[4], field[5], field[6], time.UTC)
	zone := strings.TrimSpace(match[8])
	if zone == "" && v.Type == "timestamp" {
		zone = sessionZone
	}
	if fixed, err := time.Parse("Z07:00", zone); err == nil {
		_, offset := fixed.Zone()
		return clock.Add(-time.Duration(offset) * time.Second), true
	}
	location, err := time.LoadLocation(zone)
	if err != nil {
		return time.Time{}, false
	}
	return clock.Add(-offsetOfClock(clock, location)), true
}

// offsetOfClock follows Java: a reading that a change of offset skips or repeats takes the earlier offset.
func offsetOfClock(clock time.Time, location *time.Location) time.Duration {
	offsetAt := func(at time.Time) time.Duration {
		_, seconds := at.In(location).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(clock.AddDate(0, 0, -1)), offsetAt(clock.AddDate(0, 0, 1))
	if offsetAt(clock.Add(-before)) != before && offsetAt(clock.Add(-after)) == after {
		return after
	}
	return before
}
