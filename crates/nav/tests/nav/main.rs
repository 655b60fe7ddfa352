mod boxes;
mod routes;
mod survey;
