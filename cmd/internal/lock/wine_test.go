//go:build wine

package lock

import _ "github.com/gramsift/gramsift/internal/testenv" // which makes up for what Wine lacks
