# Makes the files that the examples in --help name.
mkdir crawl letters articles texts wordlists
for copy in 1 2 3; do sed 's/"id": *"[^"]*", *//' examples/articles.jsonl; done >news.jsonl
for name in today monday; do cp news.jsonl $name.jsonl; done
for name in crawl.jsonl.gz crawl/part-0001.jsonl.zst; do gzip <news.jsonl >$name; done
for name in tickets reviews faq; do cp examples/tickets.csv $name.csv; done
for name in test new; do cp examples/tickets-test.csv $name.csv; done
cp examples/payments.csv examples/vendors.csv examples/inbox.csv examples/ratings.csv .
gzip <examples/crawl.warc.wet >00042.warc.wet.gz
for name in new questions; do echo "Why was I charged twice?" >$name.txt; done
for name in letters articles texts; do cp examples/languages/* $name; done
printf 'the\t100\nand\t50\n' >wordlists/en.tsv
printf 'text,label\nGood morning to you,en\nBonjour à tous,fr\n' >languages.csv
printf '{"text":"Good morning to you","label":"en"}\n{"text":"Bonjour à tous","label":"fr"}\n' >languages.jsonl

gramsift train tickets.csv -o tickets.model
cp tickets.model inbox.model
gramsift train tickets.csv --algorithm nb -o new.model
gramsift vectorize news.jsonl --save-model news.model
gramsift index news.jsonl --column label -o news.index
gramsift count news.jsonl -o until-monday.counts
cp until-monday.counts tuesday.counts
gramsift train-languages texts -o mine.model
