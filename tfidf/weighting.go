package tfidf

import (
	"cmp"
	"math"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
)

// Weighting says how counts become weights: TF × IDF, and then the norm.
type Weighting struct {
	TF   TF   `json:"tf,omitzero"`
	IDF  IDF  `json:"idf,omitzero"`
	Norm Norm `json:"norm,omitzero"`
	// LogBase is the base of every logarithm in TF and IDF, e if zero.
	LogBase float64 `json:"log_base,omitzero"`
	// K1 and B are the parameters of BM25TF, 1.2 and 0.75 if nil.
	K1 *float64 `json:"k1,omitzero"`
	B  *float64 `json:"b,omitzero"`
	// Balance applies the norm to the word n-grams and to the character n-grams
	// apart before it is applied to the whole, so that the two kinds weigh the same.
	Balance bool `json:"balance,omitzero"`
}

// TF is a function of a term's count in a document.
type TF string

const (
	// RawTF (the default) is the count.
	RawTF TF = "raw"
	// BinaryTF is 1.
	BinaryTF TF = "binary"
	// SublinearTF is 1 + log(count).
	SublinearTF TF = "sublinear"
	// BM25TF is count × (K1+1) / (count + K1 × (1 − B + B × length/mean length)),
	// where a document's length is its number of terms from the vocabulary. It
	// changes the default IDF to BM25IDF, and the default norm to NoNorm.
	BM25TF TF = "bm25"
)

// IDF is a function of df, the number of the corpus's N documents that have a term.
type IDF string

const (
	// SmoothIDF (the default) is log((1+N) / (1+df)) + 1.
	SmoothIDF IDF = "smooth"
	// PlainIDF is log(N/df) + 1, scikit-learn's smooth_idf=False. A df of 0 counts as 1.
	PlainIDF IDF = "plain"
	// ClassicIDF is log(N / (1+df)). It is negative for a term in every document.
	ClassicIDF IDF = "classic"
	// BM25IDF is log(1 + (N − df + 0.5) / (df + 0.5)).
	BM25IDF IDF = "bm25"
	// NoIDF is 1.
	NoIDF IDF = "none"
)

// Norm is what a vector is scaled to make 1. A zero vector stays zero.
type Norm string

const (
	// L2 (the default) is the sum of the squares, so that a dot product is a cosine.
	L2 Norm = "l2"
	// L1 is the sum of the absolute values.
	L1 Norm = "l1"
	// NoNorm leaves the vector as it is.
	NoNorm Norm = "none"
)

func (w Weighting) clone() Weighting {
	if w.K1 != nil {
		w.K1 = new(*w.K1)
	}
	if w.B != nil {
		w.B = new(*w.B)
	}
	return w
}

func (w Weighting) withDefaults() Weighting {
	if w.TF == BM25TF {
		w.IDF, w.Norm = cmp.Or(w.IDF, BM25IDF), cmp.Or(w.Norm, NoNorm)
		w.K1, w.B = cmp.Or(w.K1, new(1.2)), cmp.Or(w.B, new(0.75))
	}
	w.TF, w.IDF, w.Norm = cmp.Or(w.TF, RawTF), cmp.Or(w.IDF, SmoothIDF), cmp.Or(w.Norm, L2)
	return w
}

func (w Weighting) check() error {
	const maxK1 = 1e6
	w = w.withDefaults()
	switch {
	case w.LogBase != 0 && !(w.LogBase > 1 && w.LogBase <= math.MaxFloat64):
		return fault.BadOption(logBase, "%s must be above 1", logBase)
	case w.LogBase != 0 && w.IDF == NoIDF && w.TF != SublinearTF:
		return fault.BadOption(logBase, "%s needs an IDF or sublinear TF", logBase)
	case w.TF != BM25TF && (w.K1 != nil || w.B != nil):
		return fault.BadOption("tf", `the BM25 parameters k1 and b need %s "bm25"`, fault.Option("tf"))
	case w.TF == BM25TF && !(*w.K1 >= 0 && *w.K1 <= maxK1):
		return fault.BadOption("bm25-k1", "BM25 needs a k1 from 0 to a million")
	case w.TF == BM25TF && !(*w.B >= 0 && *w.B <= 1):
		return fault.BadOption("bm25-b", "BM25 needs a b from 0 to 1")
	case w.Balance && w.Norm == NoNorm:
		return fault.BadOption(balance, "%s needs a norm", balance)
	}
	return cmp.Or(
		suggest.CheckChoice("tf", w.TF, RawTF, BinaryTF, SublinearTF, BM25TF),
		suggest.CheckChoice("idf", w.IDF, SmoothIDF, PlainIDF, ClassicIDF, BM25IDF, NoIDF),
		suggest.CheckChoice("norm", w.Norm, L2, L1, NoNorm),
	)
}

func (w *Weighting) log(x float64) float64 {
	if w.LogBase == 0 {
		return math.Log(x)
	}
	return math.Log(x) / math.Log(w.LogBase)
}

func (w *Weighting) idf(n, df float64) float64 {
	switch w.IDF {
	case SmoothIDF:
		return w.log((1+n)/(1+df)) + 1
	case PlainIDF:
		return w.log(n/max(df, 1)) + 1
	case ClassicIDF:
		return w.log(n / (1 + df))
	case BM25IDF:
		return w.log(1 + (n-df+0.5)/(df+0.5))
	}
	return 1
}

// tabled is how many of the small, common counts have their logarithms looked up.
const tabled = 256

// weigher is a Weighting fitted to a corpus.
type weigher struct {
	Weighting
	idfs       []float64
	hasZeroIDF bool
	sublinear  [tabled]float64
	meanLength float64
	firstChar  int32
}

func newWeigher(weighting Weighting, c corpus, firstChar int) *weigher {
	w := &weigher{Weighting: weighting.withDefaults(), idfs: make([]float64, len(c.df)), firstChar: int32(firstChar)}
	n := float64(c.Documents)
	w.meanLength = max(float64(c.Occurrences), 1) / n
	var common [tabled]float64
	for i := range tabled {
		common[i], w.sublinear[i] = w.idf(n, float64(i)), 1+w.log(float64(i))
	}
	for column, df := range c.df {
		if df < tabled {
			w.idfs[column] = common[df]
		} else {
			w.idfs[column] = w.idf(n, float64(df))
		}
		w.hasZeroIDF = w.hasZeroIDF || w.idfs[column] == 0
	}
	return w
}

func (w *weigher) weigh(v *Vector) {
	w.applyTF(v.Values)
	values, idfs := v.Values[:len(v.Columns)], w.idfs
	for i, column := range v.Columns {
		values[i] *= idfs[column]
	}
	if w.hasZeroIDF {
		v.dropZeros()
	}
	if w.Balance {
		words := v.search(w.firstChar)
		w.normalize(v.Values[:words])
		w.normalize(v.Values[words:])
	}
	w.normalize(v.Values)
}

func (w *weigher) applyTF(counts []float64) {
	switch w.TF {
	case BinaryTF:
		for i := range counts {
			counts[i] = 1
		}
	case SublinearTF:
		for i, count := range counts {
			if whole := uint8(int64(count)); float64(whole) == count {
				counts[i] = w.sublinear[whole]
			} else {
				counts[i] = 1 + w.log(count)
			}
		}
	case BM25TF:
		length := 0.0
		for _, count := range counts {
			length += count
		}
		k1, b := *w.K1, *w.B
		damping := k1 * (1 - b + b*length/w.meanLength)
		for i, count := range counts {
			counts[i] = count * (k1 + 1) / (count + damping)
		}
	}
}

func (w *weigher) normalize(values []float64) {
	size := 0.0
	switch w.Norm {
	case L2:
		for _, value := range values {
			size += value * value
		}
		size = math.Sqrt(size)
	case L1:
		for _, value := range values {
			size += math.Abs(value)
		}
	}
	if size == 0 {
		return
	}
	for i := range values {
		values[i] /= size
	}
}
