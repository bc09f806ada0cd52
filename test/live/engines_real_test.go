//go:build real

package live

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

func TestRealSparkConnectAgreesWithItsOwnRecording(t *testing.T) {
	const token = "a-t0ken-for-this-test"
	url := strings.Replace(serveSpark(t, "4.2.0", "--conf", "spark.connect.authenticate.token="+token), "127.0.0.1", "localhost", 1)
	record := run(t, 0, "probe", "sqrt", "map_entries", "--engine", url+"/;token="+token+";x-team=parity", "--python", client(t))
	if run := record.Probe; len(record.Findings) > 0 || run.Functions[0].Compared < 200 || run.Engine != (model.Runtime{Name: "spark", Version: "4.2.0", Via: url}) {
		t.Errorf("%+v finds %q", run, causes(record))
	}
	run(t, 3, "probe", "sqrt", "--engine", url+"/;token=another", "--python", client(t))

	verify := []string{"verify", "pow", "--impl", realinput.DataFusion(t, "55.0.0"), "--oracle", url + "/;token=" + token, "--python", client(t)}
	requireKinds(t, run(t, 1, verify...), "pow wrong-expectation")
	run(t, 3, append(verify, "--baseline-version", "4.1.3")...)
}

func TestRealSail(t *testing.T) {
	record := run(t, 1, "probe", "slice", "sha2", "substring", "array_contains", "xpath_int", "theta_sketch_agg", "--engine", serveSail(t), "--python", client(t))
	requireKinds(t, record, "slice wrong-value", "sha2 shape", "substring wrong-value", "array_contains null-handling")
	// Sail cannot build a column of arrays of structs, whatever function gets it.
	if slices.ContainsFunc(record.Findings, func(f model.Finding) bool {
		return f.Rule == "probe-column" && strings.Contains(f.SQL, "VALUES (array(named_struct")
	}) {
		t.Errorf("a function is blamed for its argument: %q", causes(record))
	}
	if !strings.HasPrefix(record.Probe.Engine.Version, "0.7.2") {
		t.Errorf("the engine is %+v", record.Probe.Engine)
	}
}

func TestRealCometCountsOnlyWhatRanNatively(t *testing.T) {
	jar := realinput.CometJar(t)
	url := serveSpark(t, "4.1.3", "--jars", jar, "--driver-class-path", jar, "--conf", "spark.plugins=org.apache.spark.CometPlugin",
		"--conf", "spark.shuffle.manager=org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager",
		"--conf", "spark.memory.offHeap.enabled=true", "--conf", "spark.memory.offHeap.size=512m")
	record := run(t, 0, "probe", "sqrt", "hll_sketch_estimate", "--engine", url, "--python", client(t), "--profile", "4.1")
	native, left := record.Probe.Functions[0], record.Probe.Functions[1]
	if record.Probe.Engine.Name != "comet" || native.Compared < 100 || left.Status != model.ProbeUntested {
		t.Errorf("%+v", record.Probe)
	}
}

func TestRealSparklessRunsThroughItsDataFrames(t *testing.T) {
	record := run(t, 1, "probe", "abs", "lpad", "soundex", "--engine", "dataframe:"+realinput.LookAlikePython(t, "SPARKLESS")+":sparkless", "--profile", "4.2")
	if slices.ContainsFunc(record.Probe.Functions, func(f model.ProbedFunction) bool { return f.Compared < 100 }) {
		t.Errorf("%+v", record.Probe)
	}
}
