//go:build real

package live

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sparkaudit/internal/cli"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

// run requires an exit code, and gives the record.
func run(t *testing.T, code int, arguments ...string) *model.Record {
	t.Helper()
	var out, messages strings.Builder
	arguments = append(arguments, "--format", "json", "--offline", "--cache-dir", t.TempDir())
	got := cli.Run(t.Context(), arguments, func(string) string { return "" }, &out, &messages)
	var record model.Record
	if err := json.Unmarshal([]byte(out.String()), &record); got != code || err != nil && code != 3 {
		t.Fatalf("%v: exit code %d, want %d\n%s%v", arguments, got, code, &messages, causes(&record))
	}
	return &record
}

func causes(record *model.Record) (all []string) {
	for _, f := range record.Findings {
		all = append(all, f.Function+" "+f.Rule+" "+f.Subject)
	}
	return all
}

func requireKinds(t *testing.T, record *model.Record, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !slices.ContainsFunc(record.Findings, func(f model.Finding) bool { return f.Function+" "+f.Kind == want }) {
			t.Errorf("no finding is %s, among %q", want, causes(record))
		}
	}
}

// serve starts a server on a free port of loopback, and gives its URL.
func serve(t *testing.T, command func(port int) *exec.Cmd) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()
	server := command(address.Port)
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL)
		_ = server.Wait()
	})
	for range 600 {
		if connection, err := net.Dial("tcp", address.String()); err == nil {
			connection.Close()
			return "sc://" + address.String()
		}
		time.Sleep(200 * time.Millisecond)
	}
	t.Fatal("the server did not start")
	return ""
}

func serveSpark(t *testing.T, release string, options ...string) string {
	return serve(t, func(port int) *exec.Cmd {
		python := realinput.PySpark(t, release)
		submit := realinput.SparkCommand(t.Context(), t, release, slices.Concat([]string{
			"--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "--master", "local[1]", "--conf", "spark.ui.enabled=false",
			"--conf", "spark.connect.grpc.binding.address=127.0.0.1", "--conf", fmt.Sprint("spark.connect.grpc.binding.port=", port),
			"--conf", "spark.sql.shuffle.partitions=1", "--driver-java-options", "-XX:TieredStopAtLevel=1",
		}, options, []string{"spark-internal"})...)
		submit.Path = filepath.Join(filepath.Dir(python), "spark-submit")
		submit.Args[0], submit.Env = submit.Path, append(submit.Env, "PYSPARK_PYTHON="+python)
		return submit
	})
}

func serveSail(t *testing.T) string {
	return serve(t, func(port int) *exec.Cmd {
		script := fmt.Sprintf("from pysail.spark import SparkConnectServer; SparkConnectServer('127.0.0.1', %d).start(background=False)", port)
		sail := exec.Command(client(t), "-c", script)
		sail.Dir, sail.Env = t.TempDir(), append(os.Environ(), "RUST_BACKTRACE=0", "RUST_LOG=off")
		return sail
	})
}

// client is a Python with a Spark Connect client.
func client(t *testing.T) string { return realinput.LookAlikePython(t, "SAIL") }
