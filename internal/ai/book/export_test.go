package book

var MovesIn = movesIn
