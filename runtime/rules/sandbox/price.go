package sandbox

import (
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

// The prices, in steps, of what costs more than one. A step is worth about 10 ns.
const (
	callSteps  = 5
	tableSteps = 10
	fieldSteps = 10
	// SlotSteps is for each slot that a list grows by, filled or not.
	SlotSteps = 4
)

// These price work that grows with the size of a value.
const (
	copiedBytesPerStep   = 64
	scannedBytesPerStep  = 4
	comparedBytesPerStep = 1024
	hashedBytesPerStep   = 256
	// valuesPerStep prices shifting a list, and passing on many values at once.
	valuesPerStep = 8
)

// ShortText is the length below which comparing a string, or using it as a key, costs no steps.
const ShortText = hashedBytesPerStep

// FewValues is the count below which passing on values costs no steps.
const FewValues = valuesPerStep

// priceOf returns the steps for running some nodes once. Inner functions and the passes of inner
// loops pay for themselves, and an "if" costs as much as its dearer arm.
func priceOf[Node syntax.Node](nodes ...Node) (steps int) {
	for _, node := range nodes {
		if syntax.Node(node) == nil {
			continue
		}
		syntax.Walk(node, func(part syntax.Node) bool {
			own, whole := ownPrice(part)
			steps += 1 + own
			return !whole
		})
	}
	return steps
}

// ownPrice returns what a node costs beyond one step, and whether that includes its parts.
func ownPrice(node syntax.Node) (steps int, whole bool) {
	switch node := node.(type) {
	case *ast.FunctionExpr:
		return tableSteps, true
	case *ast.IfStmt:
		return priceOf(node.Condition) + max(priceOf(node.Then...), priceOf(node.Else...)), true
	case *ast.WhileStmt, *ast.RepeatStmt:
		return 0, true
	case *ast.NumberForStmt:
		return priceOf(node.Init, node.Limit, node.Step), true
	case *ast.GenericForStmt:
		return priceOf(node.Exprs...), true
	case *ast.FuncCallExpr, *ast.StringConcatOpExpr:
		return callSteps, false
	case *ast.TableExpr:
		steps = tableSteps
		for _, field := range node.Fields {
			if field.Key != nil {
				steps += fieldSteps
			}
		}
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			if is[*ast.AttrGetExpr](target) {
				steps += fieldSteps
			}
		}
	}
	return steps, false
}

// ChargeForText pays for reading through a text, if it is long.
func (f *Frame) ChargeForText(text string) {
	if len(text) >= ShortText {
		f.Charge(len(text) / scannedBytesPerStep)
	}
}
