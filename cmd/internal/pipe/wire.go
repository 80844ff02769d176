package pipe

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"unsafe"
)

// endOfText follows each text of a frame. UTF-8 never has this byte, so no text needs escaping.
const endOfText = 0xff

// wire reads and writes frames: a length of eight bytes, then that many bytes. Both
// ends are on one machine, so numbers have its byte order.
type wire struct {
	in  *bufio.Reader
	out *bufio.Writer
}

// readFrame returns new memory, which the caller may keep.
func (w wire) readFrame() ([]byte, error) {
	const sizeOfLength, longest = 8, 1 << 40
	start, err := w.in.Peek(sizeOfLength)
	if err != nil {
		return nil, err
	}
	length := binary.NativeEndian.Uint64(start)
	if length > longest {
		return nil, fmt.Errorf("a frame claims %d bytes; only the Python package may write to this pipe", length)
	}
	_, _ = w.in.Discard(sizeOfLength) // They were peeked at.
	frame := make([]byte, length)
	_, err = io.ReadFull(w.in, frame)
	return frame, err
}

// pieces are the bytes of one frame, which need not be copied together to be sent.
type pieces [][]byte

// writeReply sends the number of frames, and the frames.
func (w wire) writeReply(frames []pieces) error {
	w.writeNumber(len(frames))
	for _, frame := range frames {
		w.writeFrame(frame)
	}
	return w.out.Flush()
}

// writeFrame and writeNumber leave any error for Flush.
func (w wire) writeFrame(frame pieces) {
	length := 0
	for _, piece := range frame {
		length += len(piece)
	}
	w.writeNumber(length)
	for _, piece := range frame {
		_, _ = w.out.Write(piece)
	}
}

func (w wire) writeNumber(n int) {
	_, _ = w.out.Write(binary.NativeEndian.AppendUint64(w.out.AvailableBuffer(), uint64(n)))
}

// splitTexts returns texts that share the memory of frame, which must not change.
func splitTexts(frame []byte) []string {
	texts := make([]string, bytes.Count(frame, []byte{endOfText}))
	for i := range texts {
		end := bytes.IndexByte(frame, endOfText)
		texts[i], frame = unsafe.String(unsafe.SliceData(frame), end), frame[end+1:]
	}
	return texts
}

// bytesOf returns the memory of numbers, which NumPy takes as it is.
func bytesOf[T int32 | int64 | float64 | bool](numbers []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(one)))
}
