module github.com/gramsift/gramsift/bench

go 1.26.0

require (
	github.com/abadojack/whatlanggo v1.0.1
	github.com/gramsift/gramsift v0.0.0
	github.com/james-bowman/nlp v0.0.0-20210511120306-26d441fa0ded
	github.com/klauspost/compress v1.21.0
	github.com/pemistahl/lingua-go v1.4.0
)

require (
	github.com/agext/levenshtein v1.2.3 // indirect
	github.com/armon/go-radix v1.0.0 // indirect
	github.com/blevesearch/snowballstem v0.9.0 // indirect
	github.com/james-bowman/sparse v0.0.0-20210729090128-1e6c7dd483e9 // indirect
	github.com/shopspring/decimal v1.3.1 // indirect
	github.com/spaolacci/murmur3 v1.1.0 // indirect
	github.com/twmb/murmur3 v1.2.2 // indirect
	golang.org/x/exp v0.0.0-20221106115401-f9659909a136 // indirect
	golang.org/x/net v0.64.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	gonum.org/v1/gonum v0.8.2 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)

replace github.com/gramsift/gramsift => ../
