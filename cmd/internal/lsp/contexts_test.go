package lsp

import (
	"context"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

func TestAHandlersContextOutlastsItsRequest(t *testing.T) {
	var given context.Context
	handle := (&server{}).inOrder(t.Context(), func(ctx context.Context, _ *jsonrpc2.Request) (any, error) {
		given = ctx
		return nil, nil
	})
	ofRequest, answered := context.WithCancel(t.Context())
	_, err := handle(ofRequest, &jsonrpc2.Request{})
	answered()
	if err != nil || given.Err() != nil {
		t.Errorf("the handler's context ended with the request (%v)", err)
	}
}
