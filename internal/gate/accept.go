package gate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"sparkaudit/internal/model"
)

// Acceptance is a difference from Spark that the engine's maintainers have chosen to live with.
type Acceptance struct {
	Function string `yaml:"function,required"`
	Rule     string `yaml:"rule,required"`
	// Subject narrows it to one of the rule's findings.
	Subject string `yaml:"subject"`
	Reason  string `yaml:"reason,required"`
	Link    string `yaml:"link"`
	// Releases and Mode narrow it to some baseline releases, and to one ANSI mode.
	Releases []string `yaml:"releases"`
	Mode     string   `yaml:"mode"`
	// Expires is the last day on which it holds.
	Expires string `yaml:"expires"`

	At model.Location
}

var modes = map[string]model.Flag{"ansi": model.Yes, "legacy": model.No}

// Validate implements yamlfile.Validator.
func (a *Acceptance) Validate() error {
	a.Function, a.Rule, a.Mode = strings.ToLower(a.Function), strings.ToLower(a.Rule), strings.ToLower(a.Mode)
	if _, known := modes[a.Mode]; !known && a.Mode != "" {
		return fmt.Errorf("mode %q is neither ansi nor legacy", a.Mode)
	}
	if a.Link != "" && !strings.HasPrefix(a.Link, "https://") && !strings.HasPrefix(a.Link, "http://") {
		return fmt.Errorf("link %q does not start with https:// or http://", a.Link)
	}
	return checkDate("expires", a.Expires)
}

func checkDate(key, date string) error {
	if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
		return fmt.Errorf("%s must be a date of the form 2030-12-31, not %q", key, date)
	}
	return nil
}

// holdsFor takes 4.2, 4.2.0 and v4.2.0 to name the release 4.2.0.
func (a *Acceptance) holdsFor(release string) bool {
	return len(a.Releases) == 0 || slices.ContainsFunc(a.Releases, func(named string) bool {
		return named == release || strings.HasPrefix(release+".", strings.TrimLeft(named, "vV")+".")
	})
}

func (a *Acceptance) expired(today string) bool { return a.Expires != "" && a.Expires < today }

// acceptances are those that hold for one run, with a mark on each that has matched.
type acceptances struct {
	all            []Acceptance
	release, today string
	byFunction     map[string][]int
	matched        []bool
}

func newAcceptances(all []Acceptance, release, today string) *acceptances {
	list := &acceptances{all: all, release: release, today: today, byFunction: map[string][]int{}, matched: make([]bool, len(all))}
	for i, acceptance := range all {
		if acceptance.holdsFor(release) && !acceptance.expired(today) {
			list.byFunction[acceptance.Function] = append(list.byFunction[acceptance.Function], i)
		}
	}
	return list
}

// of returns the acceptance of one of a finding's subjects, or nil.
func (l *acceptances) of(finding model.Finding, subject string) (found *Acceptance) {
	for _, i := range l.byFunction[finding.Function] {
		a := &l.all[i]
		named := a.Subject == "" || a.Subject == finding.Subject || a.Subject == subject || a.Subject == brief(subject)
		if a.Rule == finding.Rule && named && (a.Mode == "" || modes[a.Mode] == finding.ANSI) {
			if l.matched[i] = true; found == nil {
				found = a
			}
		}
	}
	return found
}

// notices tells of those that have expired or matched nothing. One for another release is left alone.
func (l *acceptances) notices() (notices []model.Remark) {
	for i, a := range l.all {
		name := fmt.Sprintf("The accepted difference %s in %s", a.Rule, a.Function)
		switch {
		case !a.holdsFor(l.release):
		case a.expired(l.today):
			notices = append(notices, model.Remark{Location: a.At, Text: name + " expired on " + a.Expires + "; renew it or remove it."})
		case !l.matched[i]:
			notices = append(notices, model.Remark{Location: a.At, Text: name + " matches nothing; correct it or remove it."})
		}
	}
	return notices
}
