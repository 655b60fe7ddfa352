mod boxes;
mod files;
mod routes;
mod survey;
