package jvm

import "strings"

// A class is what a class file says of how it can be started. The format is
// chapter 4 of the Java Virtual Machine Specification.
type class struct {
	name, super, sourceFile string
	access                  int
	// mains are its methods named main that return nothing.
	mains []mainMethod
}

type mainMethod struct {
	access         int
	takesArguments bool
}

const (
	accessPublic   = 0x0001
	accessPrivate  = 0x0002
	accessStatic   = 0x0008
	accessAbstract = 0x0400
)

// A classReader gives zeros once it is past the end.
type classReader struct {
	data  []byte
	short bool
	// texts and classNames are the constants of those two kinds, by index.
	texts      map[int]string
	classNames map[int]int
}

func (r *classReader) bytes(n int) []byte {
	if n > len(r.data) {
		r.data, r.short = nil, true
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *classReader) number(size int) (n int) {
	for _, b := range r.bytes(size) {
		n = n<<8 | int(b)
	}
	return n
}

func (r *classReader) text() string { return r.texts[r.number(2)] }

func (r *classReader) className() string {
	return strings.ReplaceAll(r.texts[r.classNames[r.number(2)]], "/", ".")
}

func (r *classReader) readConstants() {
	count := r.number(2)
	for i := 1; i < count && !r.short; i++ {
		switch tag := r.number(1); tag {
		case 1: // Utf8
			r.texts[i] = string(r.bytes(r.number(2)))
		case 7: // Class
			r.classNames[i] = r.number(2)
		case 8, 16, 19, 20: // String, MethodType, Module, Package
			r.bytes(2)
		case 15: // MethodHandle
			r.bytes(3)
		case 5, 6: // Long and Double, which take two places
			r.bytes(8)
			i++
		default:
			r.bytes(4)
		}
	}
}

// readAttributes returns the value of SourceFile, if that is among them.
func (r *classReader) readAttributes() (sourceFile string) {
	for range r.number(2) {
		name, size := r.text(), r.number(4)
		if name == "SourceFile" {
			sourceFile = r.text()
		} else {
			r.bytes(size)
		}
	}
	return sourceFile
}

func parseClass(data []byte) (c class, ok bool) {
	r := &classReader{data: data, texts: map[int]string{}, classNames: map[int]int{}}
	if string(r.bytes(4)) != "\xCA\xFE\xBA\xBE" {
		return c, false
	}
	r.bytes(4) // the version
	r.readConstants()
	c.access, c.name, c.super = r.number(2), r.className(), r.className()
	r.bytes(2 * r.number(2)) // the interfaces
	for range r.number(2) {  // the fields
		r.bytes(6)
		r.readAttributes()
	}
	for range r.number(2) {
		access, name, signature := r.number(2), r.text(), r.text()
		r.readAttributes()
		if name == "main" && (signature == "()V" || signature == "([Ljava/lang/String;)V") {
			c.mains = append(c.mains, mainMethod{access: access, takesArguments: signature != "()V"})
		}
	}
	c.sourceFile = r.readAttributes()
	return c, !r.short
}
