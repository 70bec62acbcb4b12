package fault

import "fmt"

// Advise adds a line of advice to an error, if there is one.
func Advise(err error, advice string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\n%s", err, advice)
}

// Causef returns an [Error] with a formatted message, and a cause by which a front end can choose its advice.
func Causef(cause error, format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...), Cause: cause}
}
