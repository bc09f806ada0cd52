package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Review records that someone read a function's audit, with a fingerprint of each side's source at the time.
type Review struct {
	Date   string `yaml:"date,required"`
	Spark  string `yaml:"spark,required"`
	Engine string `yaml:"engine,required"`
	Note   string `yaml:"note"`

	At model.Location
}

// Validate implements yamlfile.Validator.
func (r *Review) Validate() error { return checkDate("date", r.Date) }

// RecordReviews records each function of the record as reviewed. An empty note keeps the earlier one.
func (b *Baseline) RecordReviews(record *model.Record, today, note string) {
	if b.Reviews == nil {
		b.Reviews = map[string]Review{}
	}
	for _, function := range record.Functions {
		review := b.Reviews[function.Name]
		review.Date, review.Spark, review.Engine = today, sparkFingerprint(function.Spark[record.Baseline]), engineFingerprint(function.Engine)
		if note != "" {
			review.Note = note
		}
		b.Reviews[function.Name] = review
	}
}

// MarkReviews sets the Review of each function of the record that has one.
func (b *Baseline) MarkReviews(record *model.Record) {
	for i := range record.Functions {
		function := &record.Functions[i]
		recorded, found := b.Reviews[function.Name]
		if !found || function.Engine == nil {
			continue
		}
		function.Review = &model.Review{
			State: model.ReviewCurrent, Date: recorded.Date, Note: recorded.Note,
			SparkChanged:  recorded.Spark != sparkFingerprint(function.Spark[record.Baseline]),
			EngineChanged: recorded.Engine != engineFingerprint(function.Engine),
		}
		if function.Review.SparkChanged || function.Review.EngineChanged {
			function.Review.State = model.ReviewStale
		}
	}
}

// fingerprint does not depend on the order of its parts.
func fingerprint(parts ...string) string {
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

func sparkFingerprint(spark *model.SparkReport) string {
	if spark == nil {
		return fingerprint()
	}
	parts := append(hashes(spark.Evaluation), fmt.Sprintln(
		spark.Kind, spark.Signatures, spark.ImplicitCasts, typeName(spark.ResultType), spark.Nullable,
		spark.PropagatesNull, spark.ANSISensitive, spark.Collation, spark.TimeZone, spark.Deterministic))
	for _, thrown := range spark.Errors {
		parts = append(parts, fmt.Sprintln(thrown.Class, thrown.Analysis, thrown.ANSIOnly))
	}
	for _, guard := range spark.Guards {
		parts = append(parts, guard.Kind)
	}
	for _, setting := range spark.Settings {
		parts = append(parts, setting.Key+"="+setting.Default)
	}
	return fingerprint(parts...)
}

func engineFingerprint(engine *model.EngineReport) string {
	if engine.Implementation == nil {
		return fingerprint(string(engine.Status))
	}
	return fingerprint(append(hashes(engine.Code), fmt.Sprintln(
		engine.Status, engine.Signatures, typeName(engine.ResultType), engine.Nullable, engine.ReadsANSI))...)
}

func hashes(code []model.Code) (all []string) {
	for _, member := range code {
		all = append(all, member.Hash)
	}
	return all
}

func typeName(result *model.Type) model.Type {
	if result == nil {
		return ""
	}
	return *result
}
