//go:build !amd64 || purego

package words

// scanPlain leaves every word to scan.
func (*Scanner) scanPlain(i int) int { return i }
