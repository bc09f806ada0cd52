// Package connect asks a Spark Connect server: real Spark, Spark with a plugin, or a look-alike.
package connect

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/rules"
)

//go:embed worker.py
var workerSource string

type serverRules struct {
	NotImplemented   *regexp.Regexp `yaml:"not_implemented"`
	Panic, Fallback  *regexp.Regexp
	PublicParameters []string `yaml:"public_parameters"`
	Plugins          []plugin
	PluginSettings   map[string]string `yaml:"plugin_settings"`
}

var known = rules.Lazy[serverRules]("oracle/connect.yaml")

// Options choose a server.
type Options struct {
	Address Address
	// Python has a Spark Connect client.
	Python string
	// Release, if set, is the version that the server must report.
	Release string
	// Settings are in force unless a query has its own.
	Settings map[string]string
	// UnderTest is set for an engine, and not for the oracle.
	UnderTest bool
	// Limits.Time is how long the server may take over one query.
	Limits worker.Limits
}

// Server is a connection. It is not for concurrent use.
type Server struct {
	options Options
	worker  worker.Worker
	runtime model.Runtime
	// plugin is nil unless one may answer in Spark's place.
	plugin *plugin
	// misread says of each literal that was selected alone whether the server gets it wrong.
	misread map[string]bool
}

type request struct {
	wire.Session
	Queries []string `json:"queries"`
	Explain bool     `json:"explain,omitempty"`
}

type response struct {
	wire.Response
	Plan string `json:"plan"`
	// Lost says why the server is out of reach.
	Lost string `json:"lost"`
}

// Open connects, and checks the server's version and a control query.
func Open(ctx context.Context, options Options) (*Server, error) {
	s := &Server{options: options, misread: map[string]bool{}}
	patience := max(cmp.Or(options.Limits.Time, time.Minute), 30*time.Second) // A cluster's first query is slow.
	spec := worker.Spec{
		Name: "the Spark Connect client", Argv: []string{options.Python, "worker.py"}, Files: wire.PythonFiles(workerSource),
		Unset: []string{"SPARKAUDIT_ENGINE", "SPARKAUDIT_ORACLE", "SPARK_CONNECT_LOG_LEVEL", "GRPC_TRACE"},
	}
	if options.Address.Local() {
		spec.Unset = append(spec.Unset, "grpc_proxy", "https_proxy", "http_proxy") // gRPC would send even this through them.
	}
	s.worker = worker.Worker{Spec: spec, Greet: func(call worker.Caller) error {
		var hello greeting
		if err := call(map[string]any{"url": options.Address.url(), "seconds": patience.Seconds()}, &hello); err != nil {
			return err
		}
		return s.identify(hello)
	}}
	err := s.worker.Start(ctx)
	if err == nil {
		err = s.control(ctx)
	}
	if err != nil {
		_ = s.worker.Close()
		return nil, errors.New(options.Address.hide(err.Error()))
	}
	return s, nil
}

type greeting struct {
	Lost string
	// Spark is the version that the protocol reports, and Own what version() says.
	Spark, Own string
	Plugins    string
}

func (s *Server) identify(hello greeting) error {
	if hello.Lost != "" {
		return fmt.Errorf("cannot reach %s: %s", s.options.Address, hello.Lost)
	}
	s.runtime = model.Runtime{Name: "spark", Version: hello.Spark, Via: s.options.Address.String()}
	if own, _, _ := strings.Cut(hello.Own, " "); own != "" && own != hello.Spark {
		s.runtime.Name, s.runtime.Version = "spark-connect", fmt.Sprintf("%s (as Spark %s)", own, hello.Spark)
	}
	if at := slices.IndexFunc(known().Plugins, func(p plugin) bool { return strings.Contains(hello.Plugins, p.Class) }); at >= 0 {
		s.plugin = &known().Plugins[at]
		s.runtime.Name, s.runtime.Version = s.plugin.Name, "on Spark "+hello.Spark
	}
	if release := s.options.Release; release != "" && s.runtime.Name+s.runtime.Version != "spark"+release {
		return fmt.Errorf("%s runs %s %s, but the release asked for is Spark %s", s.options.Address, s.runtime.Name, s.runtime.Version, release)
	}
	return nil
}

func (s *Server) control(ctx context.Context) error {
	replies, err := s.send(ctx, request{Session: wire.Question{}.Session(), Queries: []string{wire.Control}})
	if err != nil {
		return err
	}
	return replies[0].CheckControl(s.options.Address.String())
}

// send takes the client's death for the server's loss, since the client only passes queries on.
func (s *Server) send(ctx context.Context, r request) (replies []response, err error) {
	r.Settings = s.settings(r.Settings)
	err = s.worker.Stream(ctx, r, len(r.Queries), func(line []byte) error {
		var reply response
		if err := json.Unmarshal(line, &reply); err != nil {
			return err
		}
		s.interpret(reply.Error)
		replies = append(replies, reply)
		return nil
	})
	if at := slices.IndexFunc(replies, func(reply response) bool { return reply.Lost != "" }); at >= 0 {
		err = fmt.Errorf("lost %s at %.300s: %s", s.options.Address, r.Queries[at], replies[at].Lost)
	}
	if err != nil {
		return nil, errors.New(s.options.Address.hide(err.Error()))
	}
	return replies, nil
}

func (s *Server) settings(own map[string]string) map[string]string {
	all := map[string]string{"spark.sql.timeType.enabled": "true"}
	if s.plugin != nil {
		maps.Copy(all, known().PluginSettings)
	}
	maps.Copy(all, s.options.Settings)
	maps.Copy(all, own)
	return all
}

func (s *Server) interpret(reported *wire.Error) {
	if reported == nil {
		return
	}
	reported.Message = s.options.Address.hide(reported.Message)
	said := func(pattern *regexp.Regexp) bool {
		return s.options.UnderTest && reported.Kind == "" && (pattern.MatchString(reported.Class) || pattern.MatchString(reported.Message))
	}
	if said(known().Panic) {
		reported.Kind = model.Panicked
	} else if said(known().NotImplemented) {
		reported.Kind = model.NotImplemented
	}
}

// Runtime implements oracle.Engine.
func (s *Server) Runtime() model.Runtime { return s.runtime }

// Close implements oracle.Engine.
func (s *Server) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if s.worker.Running() {
		// If this fails, the server drops the sessions in its own time.
		_ = s.worker.Call(ctx, map[string]bool{"release": true}, &struct{}{})
	}
	return s.worker.Close()
}

// Script implements oracle.Engine.
func (s *Server) Script(c model.Case) string {
	if s.plugin != nil {
		return parquetScript(c)
	}
	return wire.Script(c)
}

// Ask implements oracle.Engine.
func (s *Server) Ask(ctx context.Context, cases []model.Case) ([]model.Answer, error) {
	return wire.Asker(func(session wire.Session, questions []wire.Question) ([][]model.Answer, error) {
		if s.plugin != nil {
			return s.askThroughParquet(ctx, session, questions)
		}
		items := make([]item, len(questions))
		for i, q := range questions {
			items[i] = itemOf(q)
		}
		if s.runtime.Name != "spark" {
			if err := s.refuseMisread(ctx, questions, items); err != nil {
				return nil, err
			}
		}
		return s.run(ctx, session, items)
	}).Ask(cases)
}

// Query implements oracle.Spark.
func (s *Server) Query(ctx context.Context, queries []oracle.Query) ([][]model.Answer, error) {
	return wire.Asker(func(session wire.Session, questions []wire.Question) ([][]model.Answer, error) {
		items := make([]item, len(questions))
		for i, q := range questions {
			items[i] = item{query: q.SQL}
		}
		return s.run(ctx, session, items)
	}).Query(queries)
}
