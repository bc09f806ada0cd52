package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/yamlfile"
)

// Standing is how a name of a Python package compares with PySpark's: "exact", "compatible 1",
// "differs 2" or "unestablished". The number counts its differences. One that cannot be used has none.
type Standing string

const compatible = "compatible"

// standings are ordered from worst to best.
var standings = []string{"", string(model.SymbolDiffers), compatible, string(model.SymbolExact)}

const unestablishedSymbol = Standing(model.SymbolUnestablished)

func standingOf(symbol *model.Symbol) Standing {
	switch symbol.Status {
	case model.SymbolMissing, model.SymbolStub:
		return ""
	case model.SymbolDiffers:
		if symbol.Compatible {
			return Standing(fmt.Sprint(compatible, " ", len(symbol.Differences)))
		}
		return Standing(fmt.Sprint(symbol.Status, " ", len(symbol.Differences)))
	}
	return Standing(symbol.Status)
}

// parts gives a rank of -1 for what is unestablished or malformed.
func (s Standing) parts() (rank, differences int) {
	word, number, counted := strings.Cut(strings.ToLower(string(s)), " ")
	differences, err := strconv.Atoi(number)
	if counted && err != nil {
		return -1, 0
	}
	return slices.Index(standings, word), differences
}

func (s Standing) compare(other Standing) int {
	rank, differences := s.parts()
	otherRank, otherDifferences := other.parts()
	return cmp.Or(cmp.Compare(rank, otherRank), cmp.Compare(otherDifferences, differences))
}

// Validate implements yamlfile.Validator.
func (s *Standing) Validate() error {
	if *s = Standing(strings.ToLower(string(*s))); s.compare("") < 0 && *s != unestablishedSymbol {
		return fmt.Errorf("%q is not exact, compatible N, differs N or unestablished", *s)
	}
	return nil
}

func (s *survey) symbols() map[yamlfile.Cased]Standing {
	all := map[yamlfile.Cased]Standing{}
	for i := range s.Symbols {
		if standing := standingOf(&s.Symbols[i]); standing != "" {
			all[yamlfile.Cased(s.Symbols[i].Name)] = standing
		}
	}
	return all
}

func (s *survey) symbolsFingerprint() string {
	var parts []string
	for _, symbol := range s.Symbols {
		if symbol.Release == s.Baseline {
			parts = append(parts, symbol.Name+symbol.Spark.Signature())
		}
	}
	return fingerprint(parts...)
}

// symbolRules names the rule for each way in which a symbol can fall short.
var symbolRules = map[model.SymbolStatus]string{
	model.SymbolMissing: "symbol-missing", model.SymbolStub: "symbol-stub", model.SymbolDiffers: "symbol-differs",
}

func symbolLoss(symbol *model.Symbol) loss {
	reason := cmp.Or(strings.Join(symbol.Differences, "; "), symbol.Reason)
	lost := loss{rule: symbolRules[symbol.Status], function: symbol.Name, details: []string{"{reason}", reason}}
	if symbol.Impl != nil {
		lost.at = symbol.Impl.Location
	}
	return lost
}

func (c *comparison) compareSymbol(symbol *model.Symbol) {
	before, now, lost := c.before.API[yamlfile.Cased(symbol.Name)], standingOf(symbol), symbolLoss(symbol)
	// Only the baseline release is fingerprinted, and another may have been read in place of this symbol's.
	excused := c.sparkDiffers() || symbol.Release != c.Baseline
	switch {
	case now == unestablishedSymbol && before != now:
		c.lose(loss{"gate-unestablished", symbol.Name, lost.at, []string{"{facts}", "status (" + symbol.Reason + ")"}, excused && before == ""})
	case now == unestablishedSymbol:
	case now.compare(before) < 0:
		lost.excused = now != "" && excused
		c.lose(lost)
	default:
		c.accepted.of(model.Finding{Rule: lost.rule, Function: symbol.Name}, "")
		if now != "" && now.compare(before) > 0 {
			c.gate.Improved = append(c.gate.Improved, symbol.Name)
		}
	}
}
