package stdlib_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/spec"
)

// Each folder of testdata holds a tiny game that uses some modules, and their scenarios.
func TestModulesPassTheirLuaTests(t *testing.T) {
	suite, err := spec.Find("testdata")
	require.NoError(t, err)
	report := suite.Run(t.Context(), spec.Options{ScenariosOnly: true})
	assert.True(t, report.Passed(), report.Text(false))
}
