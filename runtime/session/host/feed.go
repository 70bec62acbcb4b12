package host

import (
	"context"
	"reflect"
	"sync"

	"houserules/runtime/play/picture"
)

// Update is what a page needs in order to catch up. Its Page is nil if there is nothing new.
type Update struct {
	Page *Page `json:"page,omitempty"`
	// Lines replaces the log from line From on.
	From  int            `json:"from"`
	Lines []picture.Line `json:"lines,omitempty"`
}

// audience is whose link a page came by, and through whose eyes it looks.
type audience struct{ seat, viewer int }

// snapshot is all that an audience is shown at one time. It is never changed once it is published.
type snapshot struct {
	page *Page
	log  []picture.Line
}

// channel holds the latest snapshot for an audience, and the feeds that follow it.
type channel struct {
	latest *snapshot
	feeds  map[*Feed]bool
}

// broadcast hands snapshots to feeds. It has a lock of its own, so that a page can load, and a slow one can
// fall behind, while the session is busy.
type broadcast struct {
	mutex    sync.Mutex
	channels map[audience]*channel
}

// Feed follows the game for one page. It belongs to one goroutine.
type Feed struct {
	broadcast *broadcast
	audience  audience
	onClose   func()
	// news has a value whenever there may be a snapshot later than sent.
	news chan struct{}
	sent snapshot
}

// join adds a feed, which begins with the latest snapshot if its audience has one.
func (b *broadcast) join(to audience, onClose func()) *Feed {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	feed := &Feed{broadcast: b, audience: to, onClose: onClose, news: make(chan struct{}, 1)}
	signal(feed.news)
	if b.channels[to] == nil {
		b.channels[to] = &channel{feeds: map[*Feed]bool{}}
	}
	b.channels[to].feeds[feed] = true
	return feed
}

// audiences returns those that have a feed.
func (b *broadcast) audiences() map[audience]bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	audiences := map[audience]bool{}
	for each := range b.channels {
		audiences[each] = true
	}
	return audiences
}

func (b *broadcast) publish(to audience, latest *snapshot) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	channel := b.channels[to]
	if channel == nil {
		return
	}
	channel.latest = latest
	for feed := range channel.feeds {
		signal(feed.news)
	}
}

func (b *broadcast) latest(to audience) *snapshot {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.channels[to].latest
}

// Next waits until the page would look different, or the context ends. A change that its seat cannot see
// brings no update, since the update itself would tell of it.
func (f *Feed) Next(ctx context.Context) Update {
	for {
		select {
		case <-ctx.Done():
			return Update{}
		case <-f.news:
		}
		latest := f.broadcast.latest(f.audience)
		if latest == nil {
			continue
		}
		from := commonLines(f.sent.log, latest.log)
		sameLog := from == len(f.sent.log) && from == len(latest.log)
		if sameLog && reflect.DeepEqual(f.sent.page, latest.page) {
			continue
		}
		f.sent = *latest
		return Update{Page: latest.page, From: from, Lines: latest.log[from:]}
	}
}

func commonLines(a, b []picture.Line) int {
	count := 0
	for count < min(len(a), len(b)) && a[count].Equal(b[count]) {
		count++
	}
	return count
}

// Close ends the feed.
func (f *Feed) Close() {
	b := f.broadcast
	b.mutex.Lock()
	delete(b.channels[f.audience].feeds, f)
	if len(b.channels[f.audience].feeds) == 0 {
		delete(b.channels, f.audience)
	}
	b.mutex.Unlock()
	f.onClose()
}

// signal leaves a value in a channel with room for one, unless it has one already.
func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
