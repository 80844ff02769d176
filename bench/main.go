// Command bench measures gramsift beside its peers, in one run on one machine,
// and prints Markdown tables. It installs each peer when a suite first needs it.
//
//	go run . -data ../../shared/data [SUITE...]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// suite is one group of measurements. It stops the program if it cannot go on.
type suite struct {
	name, about string
	run         func(*lab)
}

func suites() []suite {
	return []suite{
		{"detect-accuracy", "Language detection: accuracy", detectAccuracy},
		{"detect-speed", "Language detection: speed and memory", detectSpeed},
		{"first-answer", "Language detection: time to the first answer", firstAnswer},
		{"detect-long", "Language detection: speed on a long input", detectLong},
		{"detect-informal", "Language detection: informal text, short text and pages", detectInformal},
		{"tfidf", "TF-IDF of 20 Newsgroups, in memory", benchTFIDF},
		{"tfidf-ngrams", "TF-IDF of 20 Newsgroups with n-grams, in memory", benchTFIDFNGrams},
		{"vectorize", "The vectorize command, on large files too", benchVectorize},
		{"search", "Indexing and searching a million short documents", benchSearch},
		{"near-search", "The same with near words and titles, and a saved index", benchNearSearch},
		{"dedupe", "Grouping near-duplicate names", benchDedupe},
		{"copies", "Dropping near copies from 100,000 pages", benchCopies},
		{"similar", "Quality of search, match, dedupe and phrases", benchSimilar},
		{"serve", "The server beside an empty handler", benchServe},
		{"serve-reloads", "A million requests, with models reloading", benchServeReloads},
		{"classify", "Classifiers beside the expert recipe", benchClassify},
		{"numbers", "Numbers as targets, beside RidgeCV", benchNumbers},
		{"rare", "Classifiers of a rare label", benchRare},
		{"train-scale", "Training with many labels, and its memory", benchTrainingScale},
		{"fasttext-classify", "fastText on the same data", benchFastText},
		{"few", "Few examples a label: with a pile of texts, with word vectors, and a sentence encoder", benchFew},
		{"few-more", "The piles in other languages and on other subjects", benchFewMore},
		{"vectors", "Word vectors on whole data sets, and a large file of them", benchVectors},
		{"topics", "Topics beside scikit-learn's LSA and KMeans, and of a million texts", benchTopics},
		{"pick", "Labels spent: pick beside random rows", benchPick},
		{"files", "The detect command on each input format", benchFiles},
		{"crawl", "Cleaning a crawl of 3 GB", benchCrawl},
		{"growth", "Time and memory with ten times the texts, labels and threads", benchGrowth},
		{"counts", "Counting, merging and building from counts", benchCounts},
		{"stream", "Training on a stream and in memory", benchStream},
		{"stream-large", "Training on 2 GB of text under a 1 GB cap", benchLargeStream},
		{"python", "The Python package beside pycld2, lingua, fastText and scikit-learn", benchPython},
		{"javascript", "The JavaScript package beside franc, tinyld and ELD", benchJavaScript},
		{"spark", "The Spark driver beside Spark ML, and with a worker killed", benchSpark},
	}
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	l := new(lab)
	flag.StringVar(&l.data, "data", "../../shared/data", "`folder` with langid/ and classify/")
	flag.StringVar(&l.cache, "cache", filepath.Join(must(os.UserCacheDir()), "gramsift-bench"), "`folder` for installed peers")
	flag.IntVar(&l.runs, "runs", 5, "times to run each quick command; the fastest counts")
	flag.Float64Var(&l.share, "share", 1, "`share` of the usual input for the suites growth, crawl and copies, to try them quickly")
	flag.StringVar(&l.sets, "sets", allSets, "`names` of the data sets for classifiers")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run . [FLAG...] [SUITE...]\n\nSuites (default all):")
		for _, s := range suites() {
			fmt.Fprintf(os.Stderr, "  %-16s %s\n", s.name, s.about)
		}
		fmt.Fprintln(os.Stderr, "\nFlags:")
		flag.PrintDefaults()
	}
	flag.Parse()

	chosen := suites()
	if flag.NArg() > 0 {
		chosen = nil
	}
	for _, name := range flag.Args() {
		i := slices.IndexFunc(suites(), func(s suite) bool { return s.name == name })
		if i < 0 {
			log.Fatalf("there is no suite %q; -help lists them", name)
		}
		chosen = append(chosen, suites()[i])
	}
	l.open()
	for _, s := range chosen {
		fmt.Printf("## %s\n\n", s.about)
		s.run(l)
	}
	check(os.RemoveAll(l.scratch))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
