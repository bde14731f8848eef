package text

// LooksLikeUTF16 reports whether the start of a file is that of UTF-16 text with
// no byte order mark, which Decode leaves as it is. In such text most characters
// of a case are ASCII, so that every other byte is zero.
func LooksLikeUTF16(head []byte) bool {
	littleEndian, bigEndian := 0, 0
	for i := 0; i+1 < len(head); i += 2 {
		first, second := head[i], head[i+1]
		switch {
		case first == 0 && second == 0:
			return false
		case second == 0 && isASCIIText(first):
			littleEndian++
		case first == 0 && isASCIIText(second):
			bigEndian++
		}
	}
	marked := len(head) >= 2 && (head[0] == 0xff && head[1] == 0xfe || head[0] == 0xfe && head[1] == 0xff)
	return !marked && 2*max(littleEndian, bigEndian) > len(head)/2
}

func isASCIIText(b byte) bool { return ' ' <= b && b <= '~' || b == '\t' || b == '\n' || b == '\r' }
