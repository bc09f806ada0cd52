package cache

import (
	"bytes"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

var (
	encoder = sync.OnceValue(func() cbor.EncMode {
		return must(cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode())
	})
	decoder = sync.OnceValue(func() cbor.DecMode {
		return must(cbor.DecOptions{
			MaxNestedLevels: 1 << 12, MaxArrayElements: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid,
		}.DecMode())
	})
	compressor = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithLowerEncoderMem(true), zstd.WithEncoderLevel(zstd.SpeedFastest)))
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder { return must(zstd.NewReader(nil)) })
)

// must is for calls that fail only on a programming error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Encode serialises plain data. Equal values give equal bytes.
func Encode(value any) []byte { return must(encoder().Marshal(value)) }

// Decode is the inverse of Encode.
func Decode(data []byte, value any) error { return decoder().Unmarshal(data, value) }

// Packed is a compressed value, so that a large entry costs only what is used of it.
type Packed[T any] []byte

// Pack compresses a value.
func Pack[T any](value T) Packed[T] {
	return bytes.Clone(compressor().EncodeAll(Encode(value), nil)) // which leaves room for the whole input
}

// UnmarshalCBOR keeps a part of the decoded bytes, which nobody changes, instead of a copy: most of a catalog is never unpacked.
func (p *Packed[T]) UnmarshalCBOR(item []byte) error {
	// The first byte's low five bits are the length, or from 24 on say that it takes 1, 2, 4 or 8 more bytes.
	head := 1
	if size := item[0] & 31; size >= 24 {
		head += 1 << (size - 24)
	}
	*p = item[head:len(item):len(item)]
	return nil
}

// Unpack returns the value, or the zero value of an empty Packed. The bytes are
// embedded or have passed a checksum, so they cannot be damaged.
func (p Packed[T]) Unpack() (value T) {
	if len(p) > 0 {
		if err := Decode(must(decompressor().DecodeAll(p, nil)), &value); err != nil {
			panic(err)
		}
	}
	return value
}
