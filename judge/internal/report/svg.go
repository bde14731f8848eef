package report

// A Plot is a picture that stands alone as a file or sits in a page.
type Plot struct {
	// Name is a safe file name, with its extension.
	Name string
	SVG  string
}
