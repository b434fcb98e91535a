package tablefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const (
	// Version changes whenever the layout of a file or the meaning of its values does.
	Version = 1
	// BlockSize is the number of bytes that are compressed together.
	BlockSize = 32 << 10
)

// A file is a header, the compressed blocks, and a blockRecord for each block.
type header struct {
	Magic                   [8]byte
	Version                 uint32
	Board, Ply, More, Fewer uint8
	Size                    uint64 // of the whole file
	Blocks                  uint32
	RecordsSum              uint32
}

type blockRecord struct {
	Size, Sum uint32
}

const (
	headerSize = 32
	recordSize = 8
)

func newHeader(p Part) header {
	return header{
		Magic: [8]byte([]byte("MILLTAB\n")), Version: Version,
		Board: uint8(p.Board.Pieces()), Ply: uint8(p.Ply), More: uint8(p.More), Fewer: uint8(p.Fewer),
	}
}

func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }

// Reader reads the blocks of one file. It is safe for concurrent use.
type Reader struct {
	Part
	file      *os.File
	header    header
	directory func() (*directory, error)
}

type directory struct {
	tables []Table
	starts []int64 // of each block, and of the end of the last
	sums   []uint32
}

// Open checks the header of a part's file. The rest is checked as it is read.
func Open(dir string, p Part) (*Reader, error) {
	file, err := os.Open(filepath.Join(dir, p.Name()))
	if err != nil {
		return nil, err
	}
	r := &Reader{Part: p, file: file}
	r.directory = sync.OnceValues(r.readDirectory)
	if err := r.readHeader(); err != nil {
		file.Close()
		return nil, r.named(err)
	}
	return r, nil
}

// Close releases the file.
func (r *Reader) Close() error { return r.file.Close() }

func (r *Reader) named(err error) error { return fmt.Errorf("%s: %w", r.file.Name(), err) }

func (r *Reader) readHeader() error {
	info, err := r.file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < headerSize {
		return errors.New("too short to be a table")
	}
	if err := binary.Read(r.file, binary.LittleEndian, &r.header); err != nil {
		return err
	}
	switch got, want := r.header, newHeader(r.Part); {
	case got.Magic != want.Magic:
		return errors.New("not a table")
	case got.Version != want.Version:
		return fmt.Errorf("written in format %d, but this program reads format %d", got.Version, want.Version)
	case got.Board != want.Board || got.Ply != want.Ply || got.More != want.More || got.Fewer != want.Fewer:
		return errors.New("holds another table than its name says")
	case got.Size != uint64(info.Size()):
		return fmt.Errorf("has %d bytes instead of %d", info.Size(), got.Size)
	}
	return nil
}

func (r *Reader) readDirectory() (*directory, error) {
	d := &directory{tables: r.Tables(), starts: []int64{headerSize}}
	blocks := blockCount(d.tables)
	end := int64(r.header.Size) - int64(blocks)*recordSize
	damaged := r.named(errors.New("the list of blocks is damaged"))
	if int(r.header.Blocks) != blocks || end < headerSize {
		return nil, damaged
	}
	raw := make([]byte, blocks*recordSize)
	if _, err := r.file.ReadAt(raw, end); err != nil {
		return nil, r.named(err)
	}
	records := make([]blockRecord, blocks)
	if err := binary.Read(bytes.NewReader(raw), binary.LittleEndian, records); err != nil {
		return nil, r.named(err)
	}
	for i, record := range records {
		d.starts, d.sums = append(d.starts, d.starts[i]+int64(record.Size)), append(d.sums, record.Sum)
	}
	if checksum(raw) != r.header.RecordsSum || d.starts[blocks] != end {
		return nil, damaged
	}
	return d, nil
}

func blockCount(tables []Table) int {
	last := tables[len(tables)-1]
	return last.FirstBlock + last.Blocks
}

var packedBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// withPacked lends use the compressed bytes of a block, once they have passed their checksum.
func (r *Reader) withPacked(block int, use func(packed []byte) error) error {
	d, err := r.directory()
	if err != nil {
		return err
	}
	buffer := packedBuffers.Get().(*bytes.Buffer)
	defer packedBuffers.Put(buffer)
	size := int(d.starts[block+1] - d.starts[block])
	buffer.Grow(size)
	packed := buffer.AvailableBuffer()[:size]

	switch _, err = r.file.ReadAt(packed, d.starts[block]); {
	case errors.Is(err, io.EOF):
		err = errors.New("the file has been cut short")
	case err == nil && checksum(packed) != d.sums[block]:
		err = errors.New("wrong checksum")
	case err == nil:
		err = use(packed)
	}
	if err != nil {
		return r.named(fmt.Errorf("block %d: %w", block, err))
	}
	return nil
}

var sharedDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(BlockSize))
})

// Block is the content of a block. The last one of a table ends in zeros.
type Block [BlockSize]byte

// roomyBlock lets the decoder overshoot, which makes it much faster.
type roomyBlock [BlockSize + 64]byte

var roomyBlocks = sync.Pool{New: func() any { return new(roomyBlock) }}

// ReadBlock unpacks a block.
func (r *Reader) ReadBlock(block int, into *Block) error {
	return r.withPacked(block, func(packed []byte) error {
		decoder, err := sharedDecoder()
		if err != nil {
			return err
		}
		roomy := roomyBlocks.Get().(*roomyBlock)
		defer roomyBlocks.Put(roomy)
		unpacked, err := decoder.DecodeAll(packed, roomy[:0])
		if err == nil && len(unpacked) != BlockSize {
			return fmt.Errorf("unpacks to %d bytes", len(unpacked))
		}
		copy(into[:], unpacked)
		return err
	})
}

// Check reads the whole of a part's file, and returns its first fault.
func Check(dir string, p Part) error {
	r, err := Open(dir, p)
	if err != nil {
		return err
	}
	defer r.Close()
	for block := range blockCount(p.Tables()) {
		if err := r.withPacked(block, func([]byte) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}
