package parquet

import (
	"github.com/parquet-go/parquet-go"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// JoinedColumn finds the type of a column that comes from other records than those being
// written, and so stands among the results. It is carried as their own columns are.
type JoinedColumn struct {
	column
	storedHolds cellTypes // of their cells, in case it cannot be carried
}

// Add widens the type to hold a cell.
func (c *JoinedColumn) Add(cell batch.Cell) {
	stored, isStored := batch.NativeOf[storedCell](cell)
	if !isStored {
		c.holds |= typeOf(cell)
		return
	}
	c.storedHolds |= typeOf(cell)
	if len(c.sources) == 0 || c.sources[len(c.sources)-1].file != stored.file {
		c.sources = append(c.sources, stored)
		c.addField(stored.file, stored.field)
	}
}

// join makes the column at a place the joined one.
func (t *Table) join(at int, joined *JoinedColumn) {
	c := t.column(at)
	*c = joined.column
	for _, source := range c.sources {
		if t.inputs == 0 {
			t.addMetadata(source.file.metadata)
		} else {
			t.addDescriptions(source.file.metadata)
		}
	}
	if !c.isCarried() {
		c.holds |= joined.storedHolds
		return
	}
	c.field = merge(c.field, nil) // a row may have no partner
	c.field.Name = t.schema.Columns[at].Unique
}

// routeJoined says how to carry each input's values, once the output's leaves are numbered.
func (c *column) routeJoined() {
	c.routes = map[*file][]route{}
	for _, source := range c.sources {
		root := source.file.root
		c.routes[source.file] = appendRoutes(nil, c.field, root.children[source.field], root, []int{0})
	}
}

// appendJoined appends the values of a cell of a joined column that is carried.
func (c *column) appendJoined(dst parquet.Row, cell batch.Cell) (parquet.Row, error) {
	stored, ok := batch.NativeOf[storedCell](cell)
	if !ok {
		return dst, nil
	}
	values, err := carry(stored.values, c.routes[stored.file])
	return append(dst, values...), err
}
