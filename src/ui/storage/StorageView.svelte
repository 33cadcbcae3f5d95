<p class="muted">Nothing is stored yet.</p>
