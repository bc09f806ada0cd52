package connect

import (
	"strings"
	"testing"
)

func TestSecretsAreHiddenAndNeverSentInTheClear(t *testing.T) {
	for url, want := range map[string]string{
		"sc://localhost":                         "sc://localhost:15002/",
		"sc://[::1]:9/;x-key=s3cret":             "sc://[::1]:9/;x-key=s3cret",
		"sc://far.invalid/;token=s3cret==":       "sc://far.invalid:15002/;token=s3cret%3D%3D",
		"sc://far.invalid;use_ssl=TRUE;k=s3cret": "sc://far.invalid:15002/;use_ssl=TRUE;k=s3cret",
		"sc://far.invalid/;user_id=me":           "sc://far.invalid:15002/;user_id=me",
		"sc://far.invalid/;x-key=s3cret":         "",
		"sc://me:s3cret@far.invalid":             "",
		"sc://far.invalid/?token=s3cret":         "",
		"sc://localhost/;session_id=s3cret":      "",
		"sc://localhost/;s3cret":                 "",
	} {
		address, err := Parse(url)
		shown := address.String() + address.hide(url)
		if err != nil {
			shown = err.Error()
		}
		if (err != nil) != (want == "") || err == nil && address.url() != want || strings.Contains(shown, "s3cret") {
			t.Errorf("%s gives %s, shown as %s", url, address.url(), shown)
		}
	}
}

func TestOnlyAPlanWithoutSparksOwnOperatorsRanNatively(t *testing.T) {
	for plan, want := range map[string]bool{
		"*(1) CometColumnarToRow\n+- CometProject [r#1], [abs(c0#0) AS r#1]\n   +- CometNativeScan parquet": true,
		"*(1) Project [abs(c0#0) AS r#1]\n+- CometNativeScan parquet":                                       false,
		"HashAggregate(keys=[], functions=[sum(c0)])\n+- CometHashAggregate [c0#0]":                         false,
		"LocalTableScan [r#1]": false,
	} {
		if known().Plugins[0].ran(plan) != want {
			t.Errorf("want %t for\n%s", want, plan)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("sc://host:1/;token=a%20b;use_ssl=true")
	f.Fuzz(func(t *testing.T, url string) {
		address, err := Parse(url)
		if again, failed := Parse(address.url()); err == nil && failed == nil && again.url() != address.url() {
			t.Errorf("%q is read back as %q", address.url(), again.url())
		}
	})
}
